// The sheet of choices, and its three tabs. Which one is open is the choice called `view`.
import type { Choices } from "./choices.ts";
import { find } from "./dom.ts";

const TABS = ["journey", "yours", "flash"] as const;
type View = (typeof TABS)[number] | "watch";

export function viewOf(choices: Choices): View {
  return TABS.find((tab) => tab === choices.get("view")) ?? "watch";
}

export function setUpSheet(choices: Choices): void {
  const sheet = find("sheet", HTMLElement);
  let opener: HTMLElement = find("pause", HTMLElement);

  const open = (view: string): void => {
    choices.set("view", view);
    find(`tab-${view}`, HTMLElement).focus({ preventScroll: true });
  };
  const close = (): void => {
    choices.set("view");
    opener.focus();
  };

  for (const button of document.querySelectorAll<HTMLElement>("[data-opens]")) {
    button.onclick = () => {
      if (sheet.inert) opener = button;
      open(button.dataset.opens ?? "journey");
    };
  }
  for (const [index, name] of TABS.entries()) {
    const tab = find(`tab-${name}`, HTMLElement);
    tab.onclick = () => open(name);
    tab.onkeydown = (event) => {
      const targets: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
      const target = targets[event.key];
      if (target !== undefined) open(TABS.at(target % TABS.length) ?? name);
    };
  }
  find("close", HTMLElement).onclick = close;
  addEventListener("keydown", (event) => event.key === "Escape" && !sheet.inert && close());

  choices.addEventListener("change", () => {
    const view = viewOf(choices);
    document.body.dataset.view = view;
    sheet.inert = view === "watch";
    // While it slides away, it keeps what it showed.
    for (const name of sheet.inert ? [] : TABS) {
      Object.assign(find(`tab-${name}`, HTMLElement), {
        ariaSelected: name === view,
        tabIndex: name === view ? 0 : -1,
      });
      find(name, HTMLElement).hidden = name !== view;
    }
  });
}
