// The Rust libraries. The first module only shows journeys; the workshop adds boards, maps and images.
import init from "#wasm/watch.js";
import watchUrl from "#wasm/watch_bg.wasm";

export { checkOptions, type Field, fields, sampleRate, start } from "#wasm/watch.js";

/** Either module's. */
export type Player = Pick<
  import("#wasm/watch.js").Player,
  "advance" | "followClock" | "resize" | "paint" | "listen" | "free"
>;

export async function loadEngine(): Promise<void> {
  await init({ module_or_path: new URL(watchUrl, import.meta.url) });
}
