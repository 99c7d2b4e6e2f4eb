// A town from a map file or from OpenStreetMap. A file that is refused leaves the last town in place.
import init, { checkFileSize, readTown } from "#wasm/town_file.js";
import moduleUrl from "#wasm/town_file_bg.wasm";
import { fitsABoard } from "#wasm/workshop.js";
import type { Choices } from "../choices.ts";
import { find, messageOf, notify, say } from "../dom.ts";
import { viewOf } from "../sheet.ts";

const TOO_BIG = "This town is too big for a board. It shows in the Journey tab, but an image cannot hold it.";

export class TownForm {
  readonly #choices: Choices;

  constructor(choices: Choices) {
    this.#choices = choices;
    const picker = find("town-file", HTMLInputElement);
    picker.onchange = async () => {
      const file = picker.files?.[0];
      if (file) await this.take(file);
      // So that the same file can be chosen again once it is mended.
      picker.value = "";
    };
    const remove = find("town-remove", HTMLElement);
    remove.onclick = async () => {
      say("town-report", "");
      say("town-error", "");
      choices.set("scene");
      await choices.setTown(undefined);
      picker.focus();
    };
    choices.addEventListener("change", () => {
      remove.hidden = !choices.town;
    });
  }

  /** Nothing if there is no town, or if it is too big. */
  get mapForABoard(): string | undefined {
    const map = this.#choices.town?.boardMap ?? this.#choices.town?.map;
    return map !== undefined && fitsABoard(map) ? map : undefined;
  }

  /** Anyone can write an address, so a town from one gets the checks that a file does. */
  async checkTheAddress(): Promise<void> {
    const town = this.#choices.town;
    if (!town) return;
    try {
      fitsABoard(town.map);
      say("town-error", this.mapForABoard ? "" : TOO_BIG);
    } catch (error) {
      notify(`The town in the address was left out. ${messageOf(error)}`);
      await this.#choices.setTown(undefined);
    }
  }

  async take(file: File): Promise<void> {
    say("town-error", "");
    say("town-report", `Reading ${file.name}…`);
    try {
      // The importer is large, so it is fetched only now, and only once.
      await init({ module_or_path: new URL(moduleUrl, import.meta.url) });
      checkFileSize(file.name, file.size);
      const { map, boardMap, report } = readTown(file.name, new Uint8Array(await file.arrayBuffer()));
      await this.#choices.setTown(boardMap ? { map, boardMap } : { map });
      say("town-report", `${file.name}: ${report}`);
      say("town-error", this.mapForABoard ? "" : TOO_BIG);
    } catch (error) {
      const message = `${file.name} cannot be used. ${messageOf(error)}`;
      say("town-report", "");
      if (viewOf(this.#choices) === "yours") say("town-error", message);
      else notify(message);
    }
  }
}
