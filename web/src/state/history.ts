// Keeps the address up to date, and gives the open sheet an entry in the history, so that Back closes it.
import { writeAddress } from "./address.ts";
import type { Store, Tab } from "./store.ts";

/** Firefox refuses an address of over a mebibyte. A longer one is kept in the history's entry. */
const LONGEST_ADDRESS = 1_000_000;

interface Entry {
  /** Tells this page's entries from those of another link to it. */
  visit: number;
  tab?: Tab;
  tooLong?: string;
}

function entry(): Entry | undefined {
  return history.state ?? undefined;
}

/** The address and the tab that the page opened with, or was reloaded at. */
export function opening(): { address: URL; tab?: Tab } {
  return { address: new URL(entry()?.tooLong ?? location.href, location.href), tab: entry()?.tab };
}

export function keepHistory(store: Store): void {
  const visit = entry()?.visit ?? Math.random();
  let goingBack = false;
  let written = "";

  function write(): void {
    const { choices, tab } = store.state;
    const whole = writeAddress(choices);
    if (goingBack || written === `${tab}${whole}`) return;
    written = `${tab}${whole}`;
    const tooLong = whole.length > LONGEST_ADDRESS ? whole : undefined;
    const address = tooLong ? writeAddress({ ...choices, town: undefined }) : whole;
    const wasOpen = entry()?.tab !== undefined;
    history.replaceState({ visit, tab: wasOpen ? tab : undefined, tooLong } satisfies Entry, "", address);
    if (tab && !wasOpen) history.pushState({ visit, tab, tooLong } satisfies Entry, "", address);
    goingBack = wasOpen && !tab;
    if (goingBack) history.back();
  }

  addEventListener("popstate", () => {
    // A link that differs only in its town does not load the page by itself.
    if (entry()?.visit !== visit) return location.reload();
    const tab = goingBack ? store.state.tab : entry()?.tab;
    [goingBack, written] = [false, ""];
    store.set({ tab });
  });
  store.watch(write);
}
