// The sheet of choices, and its three tabs.
import { find } from "../dom.ts";
import { type Store, TABS, type Tab } from "../state/store.ts";

export function setUpSheet(store: Store): void {
  const sheet = find("sheet", HTMLElement);
  let opener: HTMLElement = find("pause", HTMLElement);
  /** Looking at a tab again also tries again to fetch the boards. */
  const open = (tab: Tab | undefined): void =>
    store.set({ tab, messages: { ...store.state.messages, boards: undefined } });

  for (const button of document.querySelectorAll<HTMLElement>("[data-opens]")) {
    button.onclick = () => {
      if (sheet.inert) opener = button;
      open(TABS.find((tab) => tab === button.dataset.opens));
    };
  }
  for (const [index, name] of TABS.entries()) {
    const tab = find(`tab-${name}`, HTMLElement);
    tab.onclick = () => open(name);
    tab.onkeydown = (event) => {
      const targets: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
      const target = targets[event.key];
      if (target !== undefined && !event.altKey) open(TABS.at(target % TABS.length));
    };
  }
  find("close", HTMLElement).onclick = () => open(undefined);
  addEventListener("keydown", (event) => event.key === "Escape" && open(undefined));

  let shown = store.state.tab;
  store.watch(({ tab, hasBoards }) => {
    document.body.dataset.tab = tab ?? "none";
    sheet.inert = tab === undefined;
    // While it slides away, it keeps what it showed.
    for (const name of tab ? TABS : []) {
      Object.assign(find(`tab-${name}`, HTMLElement), { ariaSelected: name === tab, tabIndex: name === tab ? 0 : -1 });
      find(name, HTMLElement).hidden = name !== tab || (name !== "journey" && !hasBoards);
    }
    if (tab !== shown) (tab ? find(`tab-${tab}`, HTMLElement) : opener).focus({ preventScroll: true });
    shown = tab;
  });
}
