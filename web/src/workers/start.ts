import { type Remote, wrap } from "comlink";
import { Unreachable } from "../errors.ts";

/** Waits for the worker's first message, since a call to one whose script never came would wait for ever. */
export function startWorker<Api>(script: string, what: string): Promise<Remote<Api>> {
  const worker = new Worker(script);
  return new Promise((resolve, reject) => {
    worker.addEventListener("message", () => resolve(wrap<Api>(worker)), { once: true });
    worker.addEventListener("error", () => reject(new Unreachable(what)), { once: true });
  });
}
