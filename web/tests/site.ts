// The built site as a static host would serve it, from a folder of its own, and the command line to compare it with.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const SITE = path.join(ROOT, "target/site");
const HOME = "https://localhost/some/folder/";

export class Site {
  /** The files that the page has asked for. */
  readonly fetched: string[] = [];

  constructor(readonly page: Page) {}

  /** Opens the page, and waits for its first picture. */
  async open(query: string | Record<string, string> = ""): Promise<void> {
    await this.page.goto(`${HOME}?${typeof query === "string" ? query : new URLSearchParams(query)}`);
    await this.settle();
  }

  get canvas(): Locator {
    return this.page.locator("canvas[data-seconds]:visible");
  }

  /** Waits until the last change has been drawn. */
  async settle(): Promise<void> {
    await this.canvas.waitFor();
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async seconds(): Promise<number> {
    return Number(await this.canvas.getAttribute("data-seconds"));
  }

  query(): URLSearchParams {
    return new URL(this.page.url()).searchParams;
  }

  /** How many of the canvas's pixels differ from a PNG's, or -1 if their sizes do. */
  async pixelsUnlike(png: Buffer): Promise<number> {
    await this.settle();
    return this.canvas.evaluate(async (canvas: HTMLCanvasElement, base64) => {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      if (image.width !== canvas.width || image.height !== canvas.height) return -1;
      const [wanted, shown] = [image, canvas].map((source) => {
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context?.drawImage(source, 0, 0);
        return new Uint32Array(context?.getImageData(0, 0, image.width, image.height).data.buffer as ArrayBuffer);
      }) as [Uint32Array, Uint32Array];
      return wanted.filter((pixel, index) => pixel !== shown[index]).length;
    }, png.toString("base64"));
  }

  /** Presses a button, and returns the file that it saves. */
  async download(button: string | RegExp): Promise<Buffer> {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.getByRole("button", { name: button }).click(),
    ]);
    return fs.readFileSync(await file.path());
  }
}

/** Every test fails if the page throws, or asks for anything that is not in its folder. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, context }, use) => {
    const site = new Site(page);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    await context.route("**/*", (route) => {
      const address = route
        .request()
        .url()
        .replace(/[?#].*/, "");
      const file = path.join(SITE, address.slice(HOME.length) || "index.html");
      if (address.startsWith(HOME) && fs.existsSync(file)) {
        site.fetched.push(path.relative(SITE, file));
        return route.fulfill({ path: file });
      }
      faults.push(`it asked for ${address}`);
      return route.abort();
    });
    await use(site);
    expect(faults).toEqual([]);
  },
});

export function simulator(...words: string[]): string {
  return execFileSync(process.env.SIMULATOR ?? "nightdrive-sim", words, { encoding: "utf8" });
}

/** The simulator's picture, with the page's default traffic unless another is named. */
export function rendered(options: Record<string, string>): Buffer {
  const file = test.info().outputPath("host.png");
  const words = Object.entries({ traffic: "auto", ...options }).map(([name, value]) => `--${name}=${value}`);
  simulator("render", ...words, "-o", file);
  return fs.readFileSync(file);
}

/** What `cargo xtask firmware` writes under this name. */
export function firmware(name: string, ...words: string[]): Buffer {
  execFileSync(process.env.XTASK ?? "xtask", ["firmware", ...words], { stdio: "pipe" });
  return fs.readFileSync(path.join(ROOT, "target/firmware", name));
}
