import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { inflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { installMockPort, type MockBoard, type Trouble } from "./mock-port.ts";
import { firmware, test } from "./site.ts";

test("each chip's image is byte for byte the command line's", async ({ site, page }) => {
  const options = { seed: "9", place: "skyline", weather: "snow", keep: "right", sign: "It's Zoë", brightness: "5" };
  const words = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const files = ["pico-display-2.uf2", "pico2-display-2.uf2", "esp32c3-round.bin", "blackpill-ili9341.dfu"];
  for (const file of files) {
    const board = path.parse(file).name;
    await site.open({ ...options, board, tab: "flash" });
    expect(site.host.fetched.filter((name) => name.includes("firmware"))).toHaveLength(files.indexOf(file));
    expect((await site.download(`Download ${file}`)).equals(firmware(file, board, ...words)), file).toBe(true);
  }
  await expect(page.locator("#command")).toContainText(`--sign='It'\\''s Zoë'`);
});

test("a seed that the page picked is left out of the image", async ({ site }) => {
  await site.open({ tab: "flash" });
  expect((await site.download(/^Download/)).equals(firmware("pico-display-2.uf2", "pico-display-2"))).toBe(true);
});

test("what the preview's buttons choose is in the address and the image, with no restart", async ({ site, page }) => {
  await site.open({ tab: "flash", seed: "3", clock: "12:00" });
  await site.button("B").click();
  await expect(page).toHaveURL(/brightness=7/);
  await expect.poll(() => site.seconds()).toBeGreaterThan(0.5);
  await site.canvas.evaluate((canvas) => {
    const note = (): boolean => Number(canvas.dataset.seconds) < 0.5 && canvas.toggleAttribute("data-restarted", true);
    new MutationObserver(note).observe(canvas, { attributeFilter: ["data-seconds"] });
  });
  await site.button("A").click();
  await expect(page.locator("#summary")).toContainText("Scene: Classic");
  await page.keyboard.press("Space");
  await site.settle();
  await expect(site.canvas).not.toHaveAttribute("data-restarted");
  const wanted = firmware("pico-display-2.uf2", "pico-display-2", "--seed=3", "--scene=classic", "--brightness=7");
  expect((await site.download(/^Download/)).equals(wanted)).toBe(true);
});

// `cargo xtask site-test` then boots this file in the emulator, and expects these choices.
test("an image is chosen with the controls, and kept for the emulator", async ({ site, page }) => {
  await site.open({ tab: "journey" });
  for (const name of ["Bridge", "Rain", "Dusk"]) await page.getByRole("radio", { name, exact: true }).check();
  await page.getByLabel("Seed").fill("12");
  await page.getByRole("button", { name: "Put it on a display" }).click();
  await page.getByLabel("Board", { exact: true }).selectOption("pico-display");
  await page.getByRole("button", { name: "Get the firmware" }).click();
  await expect(page.locator("#command")).toContainText("--seed 12");
  fs.writeFileSync(path.join(test.info().project.outputDir, "downloaded.uf2"), await site.download(/^Download/));
});

test.describe("an ESP32", () => {
  const [C3, C6] = [5, 13];
  const BOARD = "esp32c6-lcd-1.47";
  /** esptool-js compresses the image in JavaScript, which takes a busy machine a while. */
  const FLASHING = { timeout: 90_000 };

  test("is flashed through a mock serial port, verified and restarted", async ({ site, page }) => {
    const image = firmware(`${BOARD}.bin`, BOARD, "--seed=4");
    await page.addInitScript(installMockPort, { chipId: C6, md5: [...createHash("md5").update(image).digest()] });
    await site.open({ tab: "flash", board: BOARD, seed: "4" });
    await page.getByRole("button", { name: "Flash over USB" }).click();
    await expect(page.locator("#flash-status")).toContainText(/verified.*If you held BOOT, unplug/, FLASHING);
    const board = (await page.evaluate("board")) as MockBoard;
    expect([board.address, ...board.log.slice(-3)]).toEqual([0, "written", "reset", "closed"]);
    expect([inflateSync(Buffer.from(board.compressed)).equals(image), board.checked]).toEqual([true, image.length]);
    await expect(page.getByText(`espflash write-bin 0x0 ${BOARD}.bin`)).toBeVisible();
  });

  test("that cannot be flashed says why, in plain words", async ({ site, page }) => {
    const troubles: Record<Trouble, RegExp> = {
      "none picked": /^No port was picked/,
      forbidden: /^The browser does not let/,
      "in use": /^The port could not be opened/,
      unplugged: /^The board stopped answering/,
      corrupts: /^What the board holds differs/,
    };
    await site.open({ tab: "flash", board: BOARD });
    for (const [trouble, words] of Object.entries(troubles)) {
      await page.evaluate(installMockPort, { chipId: C6, trouble: trouble as Trouble });
      await site.button("Flash over USB").click();
      await expect(page.locator("#flash-error")).toHaveText(words, FLASHING);
      await expect(page.locator("#flash-status")).toBeEmpty();
    }
  });

  test("of the wrong kind is left alone", async ({ site, page }) => {
    await page.addInitScript(installMockPort, { chipId: C3 });
    await site.open({ tab: "flash", board: BOARD });
    await page.getByRole("button", { name: "Flash over USB" }).click();
    await expect(page.locator("#flash-error")).toContainText("has an ESP32-C3, but this image is for an ESP32-C6");
    expect(await page.evaluate("[board.compressed, board.log.at(-1)]")).toEqual([[], "closed"]);
  });

  test("gets the file and the command in a browser without Web Serial", async ({ site, page }) => {
    await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serial"));
    await site.open({ tab: "flash", board: BOARD });
    await expect(page.getByText(`espflash write-bin 0x0 ${BOARD}.bin`)).toBeVisible();
    await expect(page.getByRole("button", { name: "Flash over USB" })).toBeHidden();
  });
});
