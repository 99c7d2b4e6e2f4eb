import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { rendered, SITE, test } from "./site.ts";

const JOURNEY = { seed: "7", place: "bridge", weather: "rain", time: "night", clock: "23:47" };

test("the canvas has the simulator's pixels, at the start and after driving", async ({ site, page }) => {
  await site.open(JOURNEY);
  expect(await site.pixelsUnlike(rendered({ ...JOURNEY, size: "1280x720" }))).toBe(0);
  expect(await site.pixelsUnlike(rendered({ ...JOURNEY, size: "1280x720", seed: "8" }))).toBeGreaterThan(1000);

  await page.setViewportSize({ width: 400, height: 500 });
  await page.getByRole("button", { name: "Play" }).click();
  await expect.poll(() => site.seconds()).toBeGreaterThan(1);
  await page.getByRole("button", { name: "Pause" }).click();
  await site.settle();
  const moment = { ...JOURNEY, size: "400x500", seconds: String(await site.seconds()) };
  expect(await site.pixelsUnlike(rendered(moment))).toBe(0);
  expect(await site.pixelsUnlike(await site.download("Save a picture"))).toBe(0);
});

test("under 500 KiB, compressed, comes before the first frame, and none of it is firmware", async ({ site }) => {
  await site.open();
  const sizes = site.fetched.map((file) => gzipSync(fs.readFileSync(path.join(SITE, file))).length);
  const kib = sizes.reduce((sum, size) => sum + size) / 1024;
  console.log(`${kib.toFixed(0)} KiB in ${site.fetched.length} files`);
  expect(kib).toBeLessThan(500);
  expect(site.fetched.filter((file) => /firmware|workshop|serial/.test(file))).toEqual([]);
});

test("choices go into the address, and a reload gives the same journey", async ({ site, page }) => {
  await site.open("clock=01:00");
  await page.getByRole("button", { name: "Journey", exact: true }).click();
  for (const name of ["Tunnel", "Dusk", "Rush hour", "Right"]) await page.getByRole("radio", { name }).check();
  await page.getByLabel("Your words").fill("Hello Zoë");
  await page.keyboard.press("Enter");
  await page.reload();

  await expect(page.getByRole("radio", { name: "Tunnel" })).toBeChecked();
  const chosen = { place: "tunnel", time: "dusk", traffic: "rush", keep: "right", sign: "Hello Zoë", clock: "01:00" };
  expect(Object.fromEntries(site.query())).toMatchObject(chosen);
  expect(await site.pixelsUnlike(rendered({ ...chosen, seed: site.query().get("seed") ?? "", size: "1280x720" }))).toBe(
    0,
  );
});

test("a bad address is explained, and keeps its good choices", async ({ site, page }) => {
  await site.open("weather=hail&place=forest&seed=-1&colour=<b>red</b>&<i>x</i>=1#town=cut");
  const notice = page.locator("#notice");
  for (const words of ["'hail' for weather", "fog", "4294967295", "'<i>x</i>'", "cut short"]) {
    await expect(notice).toContainText(words);
  }
  expect(site.query().get("place")).toBe("forest");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(notice).toHaveText("");
});

test("a sign stays text, and one that is refused stays in its field", async ({ site, page }) => {
  await site.open({ view: "journey", sign: "<img src=x> &lt;" });
  const field = page.getByLabel("Your words");
  await field.fill("I ♥ you");
  await field.press("Enter");
  await expect(page.locator("#sign-error")).toContainText("'♥'");
  await expect(field).toHaveValue("I ♥ you");
  await expect(page.locator("#signs li")).toHaveText(["<img src=x> &lt;"]);
  await page.getByRole("button", { name: "Remove <img" }).click();
  expect(site.query().has("sign")).toBe(false);
});

test("with reduced motion it waits to be played", async ({ site, page }) => {
  await site.open();
  await page.waitForTimeout(300);
  expect(await site.seconds()).toBe(0);
  await page.keyboard.press("Space");
  await expect.poll(() => site.seconds()).toBeGreaterThan(0);
});

test.describe("in motion", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" }, viewport: { width: 480, height: 320 } });

  test("it opens moving, hides its controls, and rests in a hidden tab", async ({ site, page }) => {
    await site.open();
    expect(await site.canvas.boundingBox()).toEqual({ x: 0, y: 0, width: 480, height: 320 });
    await expect(page.locator("#dock")).toHaveCSS("opacity", "0");
    await page.mouse.move(9, 9);
    await expect(page.locator("#dock")).toHaveCSS("opacity", "1");

    // A headless tab is never really hidden.
    const setHidden = (value: boolean): Promise<boolean> =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        return document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    await setHidden(true);
    await site.settle();
    const rested = await site.seconds();
    await page.waitForTimeout(300);
    expect([rested > 0, await site.seconds()]).toEqual([true, rested]);
    await setHidden(false);
    await expect.poll(() => site.seconds()).toBeGreaterThan(rested);
  });

  test("the sky keeps up with the real time, however long the journey has rested", async ({ site, page }) => {
    const blueOverhead = (): Promise<number> =>
      site.canvas.evaluate(
        (canvas: HTMLCanvasElement) => canvas.getContext("2d")?.getImageData(9, 9, 1, 1).data[2] ?? 0,
      );
    await page.clock.setFixedTime("2030-06-01T01:00");
    await site.open({ seed: "1", time: "clock", place: "country", weather: "dry" });
    expect(await blueOverhead()).toBeLessThan(80);
    await page.clock.setFixedTime("2030-06-01T12:00");
    await expect.poll(blueOverhead).toBeGreaterThan(140);
  });

  test("sound starts only when asked for, and F fills the screen", async ({ site, page }) => {
    await page.addInitScript(() => {
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (when) {
        if (this.buffer?.getChannelData(0).some((sample) => sample > 0.02)) document.body.dataset.heard = "";
        start.call(this, when);
      };
    });
    await site.open();
    await expect.poll(() => site.seconds()).toBeGreaterThan(0.5);
    await expect(page.locator("body")).not.toHaveAttribute("data-heard");
    await page.keyboard.press("m");
    await expect(page.locator("body")).toHaveAttribute("data-heard");
    await page.keyboard.press("f");
    await expect(page.locator(":fullscreen")).toHaveCount(1);
  });
});
