// Fetches the WebAssembly modules. Each is compiled once, and can then be given to a worker.
import boards from "#wasm/boards_bg.wasm";
import importer from "#wasm/importer_bg.wasm";
import towns from "#wasm/towns_bg.wasm";
import watch from "#wasm/watch_bg.wasm";
import { Unreachable } from "./errors.ts";

/** Fetches the first time, and again only after a failure. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

function lazy(file: string, what: string): () => Promise<WebAssembly.Module> {
  return once(async () => {
    const bytes = await fetch(file)
      .then((response) => (response.ok ? response.arrayBuffer() : undefined))
      .catch(() => undefined);
    if (!bytes) throw new Unreachable(what);
    return WebAssembly.compile(bytes);
  });
}

export const modules = {
  watch: lazy(watch, "The engine"),
  boards: lazy(boards, "The list of boards"),
  towns: lazy(towns, "The map reader"),
  importer: lazy(importer, "The OpenStreetMap importer"),
};
