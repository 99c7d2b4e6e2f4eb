// Choosing a ready-made board or describing a display, its wiring, and the settings that it starts with.
import { Board, chips, controllers, readyMade, readyMadeFile } from "#wasm/boards.js";
import { labelOf, menu } from "../controls/option-controls.ts";
import { fill, find, list, make, say } from "../dom.ts";
import { edited } from "../state/board-edit.ts";
import { applies, typed } from "../state/board-file.ts";
import { allFields } from "../state/choices.ts";
import { boardName, kitOf, OWN } from "../state/kit.ts";
import type { Store } from "../state/store.ts";

/** The other settings are folded away. */
const FOREMOST = ["brightness", "volume", "sleep", "quiet"];

/** The boards must have been fetched. */
export function setUpBoardForm(store: Store): void {
  setUpMenu(store);
  setUpDescription(store);
  setUpFault(store);
  for (const field of allFields().filter(({ isForTheJourney }) => !isForTheJourney)) {
    find(FOREMOST.includes(field.name) ? "settings" : "more-settings", HTMLElement).append(menu(store, field));
  }
  store.watch((state) => {
    const { signals = [], pins = [] } = kitOf(state).board ?? {};
    find("wiring-section", HTMLElement).hidden = signals.length === 0;
    const row = (_: string, index: number): HTMLElement =>
      make("tr", {}, make("th", { scope: "row" }, signals[index] ?? ""), make("td", {}, pins[index] ?? ""));
    list(
      find("wiring", HTMLElement),
      signals.map((signal, index) => signal + pins[index]),
      row,
    );
  });
}

function setUpMenu(store: Store): void {
  const select = find("board", HTMLSelectElement);
  select.append(...readyMade().map((name) => new Option(new Board(readyMadeFile(name) ?? "").title, name)));
  select.append(new Option("Another display: describe it", OWN));
  select.onchange = () => store.choose({ board: select.value });
  store.watch(({ choices }) => {
    select.value = boardName(choices);
  });
}

function setUpDescription(store: Store): void {
  const form = find("own", HTMLFormElement);
  const fields = [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("input, select")];
  const names: Record<string, string[]> = { chip: chips(), controller: controllers() };
  for (const field of fields) {
    field.append(...(names[field.name] ?? []).map((name) => new Option(name)));
    field.onchange = () => store.choose({ own: edited(store.state.choices.own, field.name, field.value) });
  }
  form.onsubmit = (event) => event.preventDefault();

  store.watch((state) => {
    const { own } = state.choices;
    form.hidden = boardName(state.choices) !== OWN;
    for (const field of fields) {
      fill(field, typed(own, field.name));
      field.closest("label")?.toggleAttribute("hidden", !applies(own, field.name));
    }
    for (const [axis, name] of ["across", "down"].entries()) {
      const margin = kitOf(state).board?.margins[axis];
      form.querySelector(`[name=${name}]`)?.setAttribute("placeholder", String(margin ?? "Usual"));
    }
  });
}

/** It stays at the foot of the sheet, wherever that is scrolled to, and marks the fields that would mend it. */
function setUpFault(store: Store): void {
  const controls = [...find("yours", HTMLElement).querySelectorAll<HTMLInputElement>("#board, #own [name]")];
  const mend = find("mend", HTMLButtonElement);
  mend.onclick = () => {
    const option = kitOf(store.state).fault?.option;
    if (option) return store.chooseOption(option);
    store.set({ tab: "yours" });
    controls.find((control) => control.ariaInvalid === "true")?.focus();
  };

  store.watch((state) => {
    const fault = state.tab === "journey" ? undefined : kitOf(state).fault;
    const isNew = say("board-error", fault?.text ?? "");
    find("no-preview", HTMLElement).hidden = !fault;
    find("fault", HTMLElement).classList.toggle("shown", fault !== undefined);
    say(mend, fault?.option ? `Leave out ${labelOf(fault.option)}` : "Show me");
    for (const control of controls) {
      const isAtFault = fault?.fields.includes(control.name) ?? false;
      control.ariaInvalid = String(isAtFault);
      control.setAttribute("aria-describedby", isAtFault ? "board-error" : "");
      if (isAtFault && isNew) control.closest("details")?.setAttribute("open", "");
    }
  });
}
