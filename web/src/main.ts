// Opens on the drive, and starts the journey again whenever a choice changes what it would show.
import { Choices } from "./choices.ts";
import { millisSinceMidnight } from "./clock.ts";
import { setUpDock } from "./dock.ts";
import { find, messageOf, notify } from "./dom.ts";
import { loadEngine, start } from "./engine.ts";
import { setUpJourneyForm } from "./journey-form.ts";
import { setUpSheet, viewOf } from "./sheet.ts";
import { Stage } from "./stage.ts";
import type { Workshop } from "./workshop/workshop.ts";

const choices = new Choices();
const stage = new Stage();
let workshop: Promise<Workshop> | undefined;
/** What the running journey was started from. */
let running = "";

function openWorkshop(): Promise<Workshop> {
  workshop ??= import("./workshop/workshop.ts").then(({ Workshop }) => Workshop.open(choices));
  // A failed download is tried again next time.
  workshop.catch(() => {
    workshop = undefined;
  });
  return workshop;
}

function wantsABoard(): boolean {
  return ["yours", "flash"].includes(viewOf(choices));
}

async function followChoices(): Promise<void> {
  const tools = wantsABoard() || choices.town ? await openWorkshop() : undefined;
  const board = wantsABoard() ? tools?.board : undefined;
  const wanted = JSON.stringify([choices.options().toSorted(byName), choices.town, board?.text]);
  if (wanted === running) return;
  running = wanted;

  const words = choices.options().flat();
  if (tools && board) {
    stage.play(tools.startOnBoard(words), board.checked);
  } else if (tools && choices.town) {
    stage.play(tools.startInTown(words, ...stage.windowSize(), millisSinceMidnight()));
  } else {
    stage.play(start(words, ...stage.windowSize(), millisSinceMidnight()));
  }
  const shown = ["scene", "place", "weather", "time"].flatMap((name) => choices.all(name));
  find("road", HTMLElement).ariaLabel = ["An endless night motorway", ...shown].join(", ");
}

function byName([a]: string[], [b]: string[]): number {
  return (a ?? "").localeCompare(b ?? "");
}

/** A map can be dropped anywhere on the page. */
function acceptDrops(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openWorkshop()
      .then((tools) => tools.town.take(file))
      .catch(report);
  });
}

function report(error: unknown): void {
  notify(`Nightdrive could not carry on. ${messageOf(error)}`);
}

async function main(): Promise<void> {
  find("notice-close", HTMLElement).onclick = () => notify("");
  await loadEngine();
  const faults = await choices.read(location);
  if (faults.length > 0) notify(["Part of the address was left out.", ...faults].join("\n"));

  setUpDock(stage, choices);
  setUpSheet(choices);
  setUpJourneyForm(choices);
  acceptDrops();
  addEventListener("hashchange", () => location.reload());
  choices.addEventListener("change", () => void followChoices().catch(report));
  if (choices.get("seed")) choices.announce();
  else choices.newSeed();
}

main().catch(report);
