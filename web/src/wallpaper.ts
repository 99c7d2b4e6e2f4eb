// `wallpaper.html`: the picture alone. The bundler puts this script, the painter and the modules inside that one file.
import loadTowns from "#wasm/towns.js";
import loadEngine from "#wasm/watch.js";
import { find, say } from "./dom.ts";
import { plainly } from "./errors.ts";
import { Projector } from "./picture/projector.ts";
import { readAddress } from "./state/address.ts";
import { journeyOptions } from "./state/choices.ts";
import { inflated, prepare, type Town, type TownSource } from "./state/town.ts";
import type { Painter } from "./workers/painter.ts";
import { startWorker } from "./workers/start.ts";

/** Deflated, in Base64. */
declare const EMBEDDED: Record<"painter" | "watch" | "towns", string>;

/** Any fewer, and the journey would slow down. */
const FEWEST_FPS = 5;
const USUAL_FPS = 30;
const MOST_FPS = 240;
/** Nobody is there to dismiss a complaint. */
const COMPLAINT_MILLIS = 15_000;

async function compile(name: "watch" | "towns"): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await inflated(EMBEDDED[name]).arrayBuffer());
}

async function prepareTown(source: TownSource): Promise<Town> {
  await loadTowns({ module_or_path: await compile("towns") });
  return prepare(source);
}

function stop(error: unknown): void {
  say("complaint", `Nightdrive has stopped. ${plainly(error)}`);
}

async function main(): Promise<void> {
  const script = new Blob([await inflated(EMBEDDED.painter).text()], { type: "text/javascript" });
  const [engine, painter] = await Promise.all([
    compile("watch"),
    startWorker<Painter>(URL.createObjectURL(script), "The engine"),
  ]);
  await Promise.all([loadEngine({ module_or_path: engine }), painter.load("watch", engine)]);

  const address = new URL(location.href);
  const fps = Number(address.searchParams.get("fps") ?? USUAL_FPS);
  address.searchParams.delete("fps");
  const { choices, faults } = await readAddress(address, prepareTown);
  const isInRange = fps >= FEWEST_FPS && fps <= MOST_FPS;
  if (!isInRange) faults.push(`fps must be a number from ${FEWEST_FPS} to ${MOST_FPS}`);
  if (faults.length > 0) {
    say("complaint", ["Part of the address was left out.", ...faults].join("\n"));
    setTimeout(() => say("complaint", ""), COMPLAINT_MILLIS);
  }

  const canvas = find("road", HTMLCanvasElement);
  const projector = new Projector(painter, {
    canvases: { window: canvas, board: canvas },
    mostFramesASecond: isInRange ? fps : USUAL_FPS,
    failed: stop,
  });
  projector.play({ options: journeyOptions(choices.options), map: choices.town?.bytes });
}

addEventListener("hashchange", () => location.reload());
main().catch(stop);
