// Choosing a ready-made board, or describing a display. Either way the result is the text of a board file.
import { Board, chips, controllers, readyMade, readyMadeFile } from "#wasm/workshop.js";
import type { Choices } from "../choices.ts";
import { find, make, messageOf, notify, say } from "../dom.ts";
import { boardFile, EXAMPLE } from "./board-file.ts";

const OWN = "own";
export const OWN_STEM = "my-board";

export interface ChosenBoard {
  /** A ready-made board's name, or the stem of the visitor's own file. */
  name: string;
  text: string;
  checked: Board;
}

export class BoardForm {
  /** The last board that passed its checks. */
  chosen: ChosenBoard;
  /** What is wrong with the one being described, if anything. */
  fault = "";
  readonly #choices: Choices;
  readonly #menu = find("board", HTMLSelectElement);
  readonly #form = find("own", HTMLFormElement);
  readonly #fields = [...this.#form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("input, select")];

  constructor(choices: Choices) {
    this.#choices = choices;
    const boards = readyMade().map((name) => checked(name, readyMadeFile(name)));
    this.chosen = boards[0] as ChosenBoard;
    this.#menu.append(...boards.map((board) => new Option(board.checked.title, board.name)));
    this.#menu.append(new Option("Another display: describe it", OWN));
    this.#menu.onchange = () => choices.set("board", this.#menu.value);

    const lists: Record<string, string[]> = { chip: chips(), controller: controllers() };
    for (const field of this.#fields) {
      field.append(...(lists[field.name] ?? []).map((name) => new Option(name)));
      field.value = this.#valueOf(field.name);
      field.onchange = () => choices.set(`own-${field.name}`, field.value);
    }
    this.#form.onsubmit = (event) => event.preventDefault();

    const named = choices.get("board");
    if (named !== undefined && named !== OWN && !readyMade().includes(named)) {
      notify(`There is no board called '${named}'. Choose one from the list.`);
      choices.set("board");
    }
    choices.addEventListener("change", () => this.#follow());
  }

  #valueOf(name: string): string {
    return this.#choices.get(`own-${name}`) ?? EXAMPLE[name] ?? "";
  }

  #follow(): void {
    const name = this.#choices.get("board") ?? readyMade()[0] ?? OWN;
    this.#menu.value = name;
    this.#form.hidden = name !== OWN;
    try {
      const text = name === OWN ? boardFile((field) => this.#valueOf(field)) : readyMadeFile(name);
      if (text !== this.chosen.text) this.chosen = checked(name === OWN ? OWN_STEM : name, text);
      this.fault = "";
    } catch (error) {
      // The line is of a file that the visitor has not seen.
      this.fault = messageOf(error, /^line \d+: /);
    }

    const board = this.chosen.checked;
    say("board-error", this.fault);
    say(
      "caption",
      `${board.controller}, ${board.width} × ${board.height}: the pixels that the ${board.chip} will send`,
    );
    find("wiring-section", HTMLElement).hidden = this.fault !== "";
    const pins = board.pins;
    const rows = board.signals.map((signal, index) =>
      make("tr", {}, make("th", { scope: "row" }, signal), make("td", {}, pins[index] ?? "")),
    );
    find("wiring", HTMLElement).replaceChildren(...rows);
  }
}

function checked(name: string, text: string): ChosenBoard {
  return { name, text, checked: new Board(text) };
}
