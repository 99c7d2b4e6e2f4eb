// The worker that reads maps and imports OpenStreetMap, which can take many seconds.
import { expose } from "comlink";
import loadImporter, { importTown, mostBytes as mostOsmBytes, moved, radii } from "#wasm/importer.js";
import loadTowns, { check, mostBytes as mostMapBytes } from "#wasm/towns.js";
import { prepare, type Town } from "../state/town.ts";

/** The part of a file to import, in metres from the middle of its plan. */
export interface Crop {
  east: number;
  north: number;
  radius: number;
  /** The side of the road, if not the country's. */
  keep?: string;
  /** Whether the owner lives at the middle. */
  isHome?: boolean;
}

/** An OpenStreetMap file, and the part of it that was imported. */
export interface Survey {
  file: File;
  /** The latitude and longitude of the middle of the plan. */
  origin: string;
  /** Each point's metres east and north, with two NaNs after each street. */
  plan: Float32Array;
  /** The least radius and the most. */
  radii: number[];
  crop: Crop;
}

async function bytesOf(file: File, limit: number): Promise<Uint8Array> {
  if (file.size > limit) throw new Error(`it is larger than the limit of ${limit >> 20} MiB`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) throw new Error("it could not be read. It may be a folder, or have moved or changed: choose it again");
  return new Uint8Array(bytes);
}

const surveyor = {
  async load(name: "towns" | "importer", module: WebAssembly.Module): Promise<void> {
    await { towns: loadTowns, importer: loadImporter }[name]({ module_or_path: module });
  },

  prepare,

  async readMap(file: File): Promise<Town> {
    const bytes = await bytesOf(file, mostMapBytes());
    // As bytes first, since decoding would hide a wrong encoding.
    check(bytes).free();
    return prepare({ map: new TextDecoder().decode(bytes), name: file.name });
  },

  /** With no `earlier` survey, the importer chooses the crop. */
  async importTown(file: File, earlier?: Survey): Promise<{ town: Town; survey: Survey }> {
    const crop = earlier?.crop;
    const asked = earlier && moved(earlier.origin, earlier.crop.east, earlier.crop.north);
    const imported = importTown(await bytesOf(file, mostOsmBytes()), asked, crop?.radius, crop?.keep, crop?.isHome);
    const { map, report, centre, radius, plan } = imported;
    imported.free();
    return {
      town: await prepare({ map, name: file.name, report }),
      survey: earlier ?? { file, origin: centre, plan, radii: [...radii()], crop: { east: 0, north: 0, radius } },
    };
  },
};

export type Surveyor = typeof surveyor;
expose(surveyor);
postMessage("ready");
