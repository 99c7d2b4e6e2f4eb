import fs from "node:fs";
import path from "node:path";
import { inflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { installMockPort, type MockBoard } from "./mock-port.ts";
import { firmware, ROOT, rendered, simulator, test } from "./site.ts";

const VILLAGE = path.join(ROOT, "maps/village.toml");

test("a board's screen has the simulator's pixels for that board", async ({ site, page }) => {
  await site.open({ view: "yours", seed: "3", weather: "rain" });
  const boards = { "pico-display-2": 4, "rp2040-lcd-1.28": 0, "pico-ssd1306": 1, "blackpill-ili9341": 1 };
  for (const [board, buttons] of Object.entries(boards)) {
    await page.getByLabel("Board", { exact: true }).selectOption(board);
    expect(await site.pixelsUnlike(rendered({ board, seed: "3", weather: "rain" })), board).toBe(0);
    await expect(page.locator("#buttons button:visible")).toHaveCount(buttons);
  }
});

test("button A changes the scene", async ({ site, page }) => {
  await site.open({ view: "yours", seed: "3", time: "day" });
  const corner = (): Promise<number | undefined> =>
    site.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data[2]);
  expect(await corner()).toBeGreaterThan(80);
  await page.getByRole("button", { name: "A", exact: true }).click();
  await expect.poll(() => site.seconds()).toBeGreaterThan(1.5);
  // The next scene is `classic`, whose sky is black.
  expect(await corner()).toBeLessThan(20);
});

test("a display of one's own is checked, wired, previewed and built", async ({ site, page }) => {
  await site.open({ view: "yours", board: "own", seed: "3" });
  const set = async (name: string, value: string): Promise<void> => {
    await page.getByRole("textbox", { name, exact: true }).fill(value);
    await page.keyboard.press("Tab");
  };
  await set("Clock", "11");
  await set("Data", "10");
  await expect(page.locator("#board-error")).toContainText("swapped");
  await set("Clock", '10"\nversion = 9');
  await expect(page.locator("#board-error")).toContainText("no free pin");
  await set("Clock", "GP14");
  await set("Data", "15");
  await page.reload();
  await expect(page.getByRole("row", { name: "Clock" })).toContainText("GP14");

  await page.getByRole("tab", { name: "Flash" }).click();
  const file = test.info().outputPath("my-board.toml");
  fs.writeFileSync(file, await site.download("Save my-board.toml"));
  expect(await site.pixelsUnlike(rendered({ board: file, seed: "3" }))).toBe(0);
  expect((await site.download(/^Download/)).equals(firmware("my-board.uf2", "--board", file, "--seed=3"))).toBe(true);
});

test("a town is shown, outlasts a bad file and a reload, and goes into the image", async ({ site, page }) => {
  await site.open({ view: "yours", seed: "3" });
  const picker = page.locator("#town-file");
  await picker.setInputFiles(VILLAGE);
  await expect(page.locator("#town-report")).toContainText("5 roads");
  await picker.setInputFiles({
    name: "<b>.toml",
    mimeType: "text/plain",
    buffer: Buffer.from("version = 1\nroad = 3"),
  });
  await expect(page.locator("#town-error")).toContainText(/<b>\.toml cannot be used.*line 2/is);
  await page.reload();
  expect(await site.pixelsUnlike(rendered({ board: "pico-display-2", seed: "3", map: VILLAGE }))).toBe(0);

  await page.getByRole("tab", { name: "Flash" }).click();
  const wanted = firmware("pico-display-2.uf2", "pico-display-2", "--seed=3", "--scene=town", "--map", VILLAGE);
  expect((await site.download(/^Download/)).equals(wanted)).toBe(true);
});

test("an OpenStreetMap file dropped on the page is imported as the command line does it", async ({ site, page }) => {
  const osm = path.join(import.meta.dirname, "crossroads.osm");
  const map = test.info().outputPath("town.toml");
  simulator("import", osm, "-o", map);

  await site.open({ seed: "3", clock: "22:00" });
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "crossroads.osm"));
      return transfer;
    },
    fs.readFileSync(osm, "utf8"),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(page).toHaveURL(/#town=/);
  expect(await site.pixelsUnlike(rendered({ seed: "3", clock: "22:00", size: "1280x720", map }))).toBe(0);
});

test("each chip's image is byte for byte the command line's", async ({ site, page }) => {
  const options = { seed: "9", place: "skyline", weather: "snow", keep: "right", sign: "It's Zoë", brightness: "5" };
  const words = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const files = ["pico-display-2.uf2", "pico2-display-2.uf2", "esp32c3-round.bin", "blackpill-ili9341.dfu"];
  for (const file of files) {
    const board = path.parse(file).name;
    await site.open({ ...options, board, view: "flash" });
    expect(site.fetched.filter((name) => name.includes("firmware"))).toHaveLength(files.indexOf(file));
    expect((await site.download(`Download ${file}`)).equals(firmware(file, board, ...words)), file).toBe(true);
  }
  await expect(page.locator("#command")).toContainText(`--sign='It'\\''s Zoë'`);
});

test("a seed that the page picked is left out of the image", async ({ site }) => {
  await site.open({ view: "flash" });
  expect((await site.download(/^Download/)).equals(firmware("pico-display-2.uf2", "pico-display-2"))).toBe(true);
});

// `cargo xtask site-test` then boots this file in the emulator, and expects these choices.
test("an image is chosen with the controls, and kept for the emulator", async ({ site, page }) => {
  await site.open({ view: "journey" });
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

  test("is flashed through a mock serial port, and restarted", async ({ site, page }) => {
    await page.addInitScript(installMockPort, C6);
    await site.open({ view: "flash", board: BOARD, seed: "4" });
    await page.getByRole("button", { name: "Flash over USB" }).click();
    await expect(page.locator("#flash-status")).toContainText("Done");
    const board = (await page.evaluate("board")) as MockBoard;
    expect([board.address, ...board.log.slice(-3)]).toEqual([0, "written", "reset", "closed"]);
    expect(inflateSync(Buffer.from(board.compressed)).equals(firmware(`${BOARD}.bin`, BOARD, "--seed=4"))).toBe(true);
  });

  test("of the wrong kind is left alone", async ({ site, page }) => {
    await page.addInitScript(installMockPort, C3);
    await site.open({ view: "flash", board: BOARD });
    await page.getByRole("button", { name: "Flash over USB" }).click();
    await expect(page.locator("#flash-error")).toContainText("has an ESP32-C3, but this image is for an ESP32-C6");
    expect(await page.evaluate("[board.compressed, board.log.at(-1)]")).toEqual([[], "closed"]);
  });

  test("gets the file and the command in a browser without Web Serial", async ({ site, page }) => {
    await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serial"));
    await site.open({ view: "flash", board: BOARD });
    await expect(page.getByText(`espflash write-bin 0x0 ${BOARD}.bin`)).toBeVisible();
    await expect(page.getByRole("button", { name: "Flash over USB" })).toBeHidden();
  });
});
