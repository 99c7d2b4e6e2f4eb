// The page as the tests drive it, and the command line to compare it with.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test as base, expect, type JSHandle, type Locator, type Page } from "@playwright/test";
import { Host, ROOT } from "./host.ts";
import { pixelsUnlike, settledCanvas } from "./in-page.ts";

export const VILLAGE = path.join(ROOT, "maps/village.toml");
export const PHONE = { width: 360, height: 640 };
export const LAPTOP = { width: 1280, height: 640 };
/** For tests in which the picture moves. It has too few pixels for the page ever to paint fewer. */
export const SMALL = { width: 480, height: 320 };

export class Site {
  constructor(
    readonly page: Page,
    readonly host: Host,
  ) {}

  /** Opens the page, and waits for its first picture. */
  async open(query: string | Record<string, string> = ""): Promise<void> {
    await this.page.goto(`${this.host.home}?${typeof query === "string" ? query : new URLSearchParams(query)}`);
    await this.settle();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settle();
  }

  get canvas(): Locator {
    return this.page.locator("canvas[data-seconds]:visible");
  }

  /** Waits until nothing is loading, and the last change has been drawn. */
  settle(): Promise<JSHandle<HTMLCanvasElement>> {
    return this.page.evaluateHandle(settledCanvas);
  }

  async seconds(): Promise<number> {
    return Number(await this.canvas.getAttribute("data-seconds"));
  }

  query(): URLSearchParams {
    return new URL(this.page.url()).searchParams;
  }

  async pixelsUnlike(png: Buffer): Promise<number> {
    return (await this.settle()).evaluate(pixelsUnlike, png.toString("base64"));
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
    await this.settle();
  }

  /** A field of the display's description. */
  field(name: string): Locator {
    return this.page.locator(`#own [name=${name}]`);
  }

  async type(name: string, text: string): Promise<void> {
    await this.field(name).fill(text);
    await this.field(name).blur();
  }

  async chooseFile(name: string, contents: string | Buffer): Promise<void> {
    await this.page.locator("#town-file").setInputFiles({ name, mimeType: "", buffer: Buffer.from(contents) });
    await this.settle();
  }

  /** Presses a button, and returns the file that it saves. */
  async download(button: string | RegExp): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return fs.readFileSync(await file.path());
  }

  /** A headless tab is never really hidden. */
  async setHidden(value: boolean): Promise<void> {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  }
}

/** Every test fails if the page throws, or asks for anything that is not in its folder. */
export const test = base.extend<{ host: Host; site: Site }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = await new Host().start();
    await use(host);
    host.stop();
    expect(host.strays).toEqual([]);
  },
  site: async ({ page, host }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    // The page's policy refuses any other host, and says so here.
    page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    await use(new Site(page, host));
    expect(faults).toEqual([]);
  },
});

export const SIMULATOR = process.env.SIMULATOR ?? "nightdrive-sim";

export function simulator(...words: string[]): string {
  return execFileSync(SIMULATOR, words, { encoding: "utf8", stdio: "pipe" });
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

/** Writes a file for the command line to read, and returns its path. */
export function written(name: string, contents: string | Buffer): string {
  const file = test.info().outputPath(name);
  fs.writeFileSync(file, contents);
  return file;
}
