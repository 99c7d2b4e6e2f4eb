// The controls that float over the picture, and their keys.
import { download, find } from "../dom.ts";
import { visibleCanvas } from "../picture/stage.ts";
import { inForce } from "../state/choices.ts";
import type { Store } from "../state/store.ts";
import { isShortcut, spaceIsFree } from "./keys.ts";
import { share } from "./share.ts";

const IDLE_MILLIS = 4000;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function setUpDock(store: Store): void {
  const pause = find("pause", HTMLButtonElement);
  const sound = find("sound", HTMLButtonElement);
  const save = find("save", HTMLButtonElement);
  const fullScreen = find("full-screen", HTMLButtonElement);

  pause.onclick = () => store.set({ paused: !store.state.paused });
  reducedMotion.onchange = () => store.set({ paused: reducedMotion.matches });
  sound.onclick = () => store.set({ audible: !store.state.audible });
  save.onclick = () => {
    const name = `nightdrive-${inForce(store.state.choices.options, "seed")}.png`;
    visibleCanvas().toBlob((png) => png && download(name, png));
  };
  for (const button of document.querySelectorAll<HTMLElement>(".share")) button.onclick = () => share(store);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => store.say("notice", { text: "The browser would not fill the screen.", isError: true }));
  };

  store.watch(({ paused, audible }) => {
    document.body.classList.toggle("paused", paused);
    pause.ariaLabel = paused ? "Play" : "Pause";
    pause.querySelector("use")?.setAttribute("href", paused ? "#i-play" : "#i-pause");
    sound.ariaPressed = String(audible);
    sound.querySelector("use")?.setAttribute("href", audible ? "#i-sound" : "#i-muted");
  });
  answerKeys({ " ": pause, m: sound, s: save, f: fullScreen });
  hideWhenIdle();
}

function answerKeys(buttons: Record<string, HTMLElement>): void {
  const onKey = (event: KeyboardEvent): void => {
    const button = buttons[event.key?.toLowerCase()];
    if (!button || button.hidden || !isShortcut(event) || (event.key === " " && !spaceIsFree(event))) return;
    // On the way up as well, which is when Space presses a button.
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) button.click();
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
}

function hideWhenIdle(): void {
  let timer: number | undefined;
  const wake = (): void => {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = window.setTimeout(() => document.body.classList.add("idle"), IDLE_MILLIS);
  };
  addEventListener("pointermove", (event) => event.pointerType === "mouse" && wake());
  for (const name of ["click", "keydown", "popstate"]) addEventListener(name, wake);
  wake();
}
