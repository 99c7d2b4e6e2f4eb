// The built site as a static host would serve it: from a folder of its own, to this computer alone.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const SITE = path.join(ROOT, "target/site");
const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class Host {
  /** The files that have been asked for. */
  readonly fetched: string[] = [];
  /** What was asked for and is not in the site. */
  readonly strays: string[] = [];
  /** Runs before each answer. It may hold the answer back, or give a status to fail with. */
  gate: (file: string) => Promise<number | undefined> | number | undefined = () => undefined;
  home = "";
  readonly #server = http.createServer((request, response) => this.#answer(request, response));

  async start(): Promise<this> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.home = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${FOLDER}`;
    return this;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Holds back the files that match, until the result is called. */
  hold(files: RegExp): () => void {
    let release = (): void => {};
    const released = new Promise<undefined>((resolve) => {
      release = () => resolve(undefined);
    });
    this.gate = (file) => (files.test(file) ? released : undefined);
    return release;
  }

  async #answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? "", this.home);
    const file = pathname.slice(FOLDER.length) || "index.html";
    if (!pathname.startsWith(FOLDER) || !fs.existsSync(path.join(SITE, file))) {
      this.strays.push(pathname);
      return void response.writeHead(404).end();
    }
    this.fetched.push(file);
    const failure = await this.gate(file);
    if (failure) return void response.writeHead(failure).end();
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type }).end(fs.readFileSync(path.join(SITE, file)));
  }
}
