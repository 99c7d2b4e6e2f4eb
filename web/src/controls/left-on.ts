// For a page that is left on: it keeps the screen awake, and can be installed.
import { find } from "../dom.ts";
import type { Store } from "../state/store.ts";

/** While the picture moves. The browser takes the lock away from a hidden tab, so it is asked for again. */
export function keepAwake(store: Store): void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const follow = (): void => {
    if (!store.state.paused && !document.hidden) {
      // A flat battery, or a page that is not on HTTPS, gets none, and the screen sleeps as usual.
      lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    } else {
      void lock?.then((sentinel) => sentinel?.release());
      lock = undefined;
    }
  };
  document.addEventListener("visibilitychange", follow);
  store.watch(follow);
}

/** Only Chrome and Edge let a page offer this. Other browsers have it in their own menus. */
export function offerToInstall(): void {
  const button = find("install", HTMLButtonElement);
  addEventListener("beforeinstallprompt", (event) => {
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
}

/** It fetches the whole site, so call it after the first frame. Where it is not allowed, the page needs its host. */
export function workOffline(): void {
  navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
}
