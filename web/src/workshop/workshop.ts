// "Make it yours" and "Flash", with the larger module that they need. It is loaded when one is first opened.
import init, { startInTown } from "#wasm/workshop.js";
import moduleUrl from "#wasm/workshop_bg.wasm";
import type { Choices } from "../choices.ts";
import type { Player } from "../engine.ts";
import { BoardForm, type ChosenBoard } from "./board-form.ts";
import { setUpFlash } from "./flash.ts";
import { setUpSettings } from "./settings-form.ts";
import { TownForm } from "./town-form.ts";

export class Workshop {
  readonly town: TownForm;
  readonly #boards: BoardForm;
  readonly #choices: Choices;

  static async open(choices: Choices): Promise<Workshop> {
    await init({ module_or_path: new URL(moduleUrl, import.meta.url) });
    const workshop = new Workshop(choices);
    await workshop.town.checkTheAddress();
    choices.announce();
    return workshop;
  }

  private constructor(choices: Choices) {
    this.#choices = choices;
    this.#boards = new BoardForm(choices);
    this.town = new TownForm(choices);
    setUpSettings(choices);
    setUpFlash(choices, this.#boards);
  }

  get board(): ChosenBoard {
    return this.#boards.chosen;
  }

  /** A town that is too big for a board is left out of the preview. The form says so. */
  startOnBoard(words: string[]): Player {
    return this.board.checked.start(words, this.town.mapForABoard);
  }

  startInTown(words: string[], width: number, height: number, clockMillis: number): Player {
    return startInTown(words, width, height, clockMillis, this.#choices.town?.map ?? "");
  }
}
