// The main jobs in the system's Firefox. Playwright drives only its own build of that, so this uses Puppeteer.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { type Browser, launch } from "puppeteer-core";
import { SITE } from "./host.ts";
import { pixelsUnlike, settledCanvas } from "./in-page.ts";
import { firmware, rendered, simulator, test } from "./site.ts";

const JOURNEY = { seed: "7", weather: "rain", clock: "23:47" };
const SAVE_IN_THE_NAMED_FOLDER = 2;
const START_MILLIS = 90_000;

let browser: Browser | undefined;
test.afterEach(() => browser?.close());

test("Firefox shows the journey, previews a town on a board, and saves the image", async ({ host }) => {
  test.slow();
  const downloads = test.info().outputPath();
  browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    timeout: START_MILLIS,
    defaultViewport: { width: 900, height: 600 },
    extraPrefsFirefox: {
      "ui.prefersReducedMotion": 1,
      "browser.download.folderList": SAVE_IN_THE_NAMED_FOLDER,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(START_MILLIS);
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  const settle = () => page.evaluateHandle(settledCanvas);
  const unlike = async (options: Record<string, string>): Promise<number> =>
    (await settle()).evaluate(pixelsUnlike, rendered(options).toString("base64"));

  await page.goto(`${host.home}?${new URLSearchParams(JOURNEY)}`);
  expect(await unlike({ ...JOURNEY, size: "900x600" })).toBe(0);

  const [osm, map] = [path.join(import.meta.dirname, "crossroads.osm"), test.info().outputPath("town.toml")];
  simulator("import", osm, "-o", map);
  await page.click("#dock [data-opens=yours]");
  await settle();
  await (await page.$("input#town-file"))?.uploadFile(osm);
  await page.waitForFunction(() => location.hash.startsWith("#town="));
  await page.goto(await page.evaluate(() => location.href.replace("?", "?tab=flash&")));
  expect(await unlike({ seed: "7", weather: "rain", board: "pico-display-2", map })).toBe(0);

  await page.click("#download");
  const file = "pico-display-2.uf2";
  const wanted = firmware(file, "pico-display-2", "--seed=7", "--weather=rain", "--scene=town", "--map", map);
  const saved = path.join(downloads, file);
  await expect.poll(() => fs.existsSync(saved) && fs.readFileSync(saved).equals(wanted)).toBe(true);

  await page.click("#buttons button");
  await page.waitForFunction(() => location.search.includes("scene=city"));
  await page.keyboard.press(" ");
  await page.waitForSelector("body.paused");
  await page.evaluate(() => history.back());
  await page.waitForSelector("#sheet[inert]");

  await page.goto(pathToFileURL(path.join(SITE, "wallpaper.html")).href);
  await page.waitForFunction(() => Number(document.querySelector("canvas")?.dataset.seconds) > 0);
  expect(faults).toEqual([]);
});
