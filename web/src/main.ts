// Reads the address into the page's one state, and sets every part of the page to watch it.
import loadEngine from "#wasm/watch.js";
import { reducedMotion, setUpDock } from "./controls/dock.ts";
import { setUpJourneyForm } from "./controls/journey-form.ts";
import { keepAwake, offerToInstall, workOffline } from "./controls/left-on.ts";
import { setUpMessages, showNotice } from "./controls/messages.ts";
import { setUpSheet } from "./controls/sheet.ts";
import { find, say } from "./dom.ts";
import { plainly } from "./errors.ts";
import { modules } from "./modules.ts";
import { setUpStage } from "./picture/stage.ts";
import { readAddress } from "./state/address.ts";
import { keepHistory, opening } from "./state/history.ts";
import { Store } from "./state/store.ts";
import type { Painter } from "./workers/painter.ts";
import { startWorker } from "./workers/start.ts";
import { prepareTown } from "./workshop/towns.ts";
import { setUpWorkshop } from "./workshop/workshop.ts";

async function main(): Promise<void> {
  offerToInstall();
  const [engine, painter] = await Promise.all([modules.watch(), startWorker<Painter>("painter.js", "The engine")]);
  await Promise.all([loadEngine({ module_or_path: engine }), painter.load("watch", engine)]);

  const opened = opening();
  const { choices, tab = opened.tab, faults } = await readAddress(opened.address, prepareTown);
  const text = ["Part of the address was left out.", ...faults].join("\n");
  const messages = faults.length > 0 ? { notice: { text, isError: true } } : {};
  const paused = reducedMotion.matches;
  const store = new Store({ choices, tab, paused, audible: false, hasBoards: false, jobs: {}, messages });

  keepHistory(store);
  setUpSheet(store);
  setUpMessages(store);
  setUpDock(store);
  setUpJourneyForm(store);
  setUpWorkshop(store, painter);
  keepAwake(store);
  find("dock", HTMLElement).hidden = false;
  await store.run("start", "Loading…", () => setUpStage(store, painter).then(() => undefined));
  workOffline();
}

main().catch((error: unknown) => {
  say("loading", "");
  find("notice-close", HTMLElement).hidden = true;
  const actions = { "Try again": () => location.reload() };
  const cause = error instanceof WebAssembly.CompileError ? "This browser is too old for it." : plainly(error);
  showNotice({ text: `Nightdrive could not start. ${cause}`, isError: true, actions });
});
