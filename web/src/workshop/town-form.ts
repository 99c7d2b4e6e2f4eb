// The town's part of the sheet: choosing a file, and what became of it.
import { noteFor } from "../controls/option-controls.ts";
import { lengthWarning, saveTown } from "../controls/share.ts";
import { find, say } from "../dom.ts";
import { kitOf } from "../state/kit.ts";
import { leftOutOf } from "../state/moot.ts";
import type { Store } from "../state/store.ts";
import type { Town } from "../state/town.ts";
import { setUpPlan } from "./plan.ts";
import { removeTown, takeFile } from "./towns.ts";

export function setUpTownForm(store: Store): void {
  const picker = find("town-file", HTMLInputElement);
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) void takeFile(store, file);
    // So that the same file can be chosen again once it is mended.
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void takeFile(store, file);
  });
  find("town-save", HTMLElement).onclick = () => saveTown(store.state.choices);
  find("town-remove", HTMLElement).onclick = () => {
    removeTown(store);
    picker.focus();
  };
  find("town-loss", HTMLElement).after(noteFor(store, "town"));
  setUpPlan(store);

  store.watch((state) => {
    const { town } = state.choices;
    const { board } = kitOf(state);
    const loss = town && board && leftOutOf(town, board);
    find("town", HTMLElement).hidden = !town;
    say("town-report", town ? summaryOf(town) + (board && !loss ? ` The ${board.chip} has room for it all.` : "") : "");
    say("town-loss", loss ?? "");
    say("town-length", lengthWarning(state.choices) ?? "");
    say("town-details", town?.source.report ?? "");
    find("town-fold", HTMLElement).hidden = !town?.source.report;
  });
}

function summaryOf({ source, roads, buildings }: Town): string {
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
  return `${source.name ?? "Your town"}: ${counted(roads, "road")} and ${counted(buildings, "building")}.`;
}
