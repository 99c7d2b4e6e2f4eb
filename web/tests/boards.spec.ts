import { expect } from "@playwright/test";
import { firmware, LAPTOP, PHONE, rendered, test, written } from "./site.ts";

test("a board's screen has the simulator's pixels for that board", async ({ site, page }) => {
  await site.open({ tab: "yours", seed: "3", weather: "rain" });
  const boards = { "pico-display-2": 4, "rp2040-lcd-1.28": 0, "pico-ssd1306": 1, "blackpill-ili9341": 1 };
  for (const [board, buttons] of Object.entries(boards)) {
    await page.getByLabel("Board", { exact: true }).selectOption(board);
    expect(await site.pixelsUnlike(rendered({ board, seed: "3", weather: "rain" })), board).toBe(0);
    await expect(page.locator("#buttons button:visible")).toHaveCount(buttons);
  }
});

test("the preview leaves out what the image cannot have", async ({ site, page }) => {
  await site.open({
    tab: "flash",
    seed: "3",
    time: "clock",
    clock: "12:00",
    board: "own",
    "own-backlight": "",
    brightness: "1",
  });
  const board = written("my-board.toml", await site.download("Save my-board.toml"));
  expect(await site.pixelsUnlike(rendered({ board, seed: "3" }))).toBe(0);
  await expect(page.locator("#caveats li")).toContainText([/no time of day/, /its clock is set/, /cannot be dimmed/]);
});

test("a display of one's own is checked, wired, previewed and built", async ({ site, page }) => {
  await site.open({ tab: "yours", board: "own", seed: "3" });
  await site.type("clock", "11");
  await site.type("data", "10");
  await expect(page.locator("#board-error")).toContainText("swapped");
  await site.type("clock", '10"\nversion = 9');
  await expect(page.locator("#board-error")).toContainText("no free pin");
  await site.type("clock", "GP14");
  await site.type("data", "15");
  await site.reload();
  await expect(page.getByRole("row", { name: "Clock" })).toContainText("GP14");

  await page.getByRole("tab", { name: "Flash" }).click();
  const file = written("my-board.toml", await site.download("Save my-board.toml"));
  expect(await site.pixelsUnlike(rendered({ board: file, seed: "3" }))).toBe(0);
  expect((await site.download(/^Download/)).equals(firmware("my-board.uf2", "--board", file, "--seed=3"))).toBe(true);
});

test("a board with a fault gives no file, preview or wiring, even after a reload", async ({ site, page }) => {
  await site.open({ tab: "yours", board: "own" });
  await site.type("dc", "99");
  await expect(page.locator("#wiring")).toBeHidden();
  await site.tab("Flash");
  for (const step of [() => site.settle(), () => site.reload()]) {
    await step();
    await expect(page.locator("#board-error")).toHaveText("The RP2040 has no free pin 99: use 0 to 22, or 26 to 28");
    await expect(page.locator("#flash button:visible, #panel:visible")).toHaveCount(0);
  }
  await site.button("Show me").click();
  await expect(site.field("dc")).toBeFocused();
  await site.type("dc", "15");
  await expect(page.locator("#board-error")).toBeEmpty();
  await expect(page.locator("#panel")).toBeVisible();

  await site.open("board=blackpill-ili9341&view=cabin&view=flash");
  await expect(page.locator("#board-error")).toContainText(/STM32F411 .* cabin view/);
  await expect(site.button(/^Download/)).toBeHidden();
  await site.button("Leave out View").click();
  await expect(site.button(/^Download/)).toBeVisible();

  await site.open({ tab: "flash", board: "nonesuch" });
  await expect(page.locator("#board-error")).toContainText("no board called 'nonesuch'");
  await expect(site.button(/^Download/)).toBeHidden();
});

test("each mistake marks its field, in plain words that are in sight", async ({ site, page }) => {
  const mistakes = [
    ["width", "", /^Give the width as a whole number/],
    ["height", "1e3", /^Give the height as a whole number/],
    ["width", "500", /^The ST7735 cannot show 500x128: its sizes are from 64 × 32/],
    ["clock", "", /^Every display needs a clock pin/],
    ["data", "13", /use GP3, GP7, GP11, GP15, GP19 or GP27$/],
    ["dc", "", /needs a dc pin/],
    ["reset", "true", /no free pin true/],
    ["buttons", "1 2 3 4 5", /at most 4/],
    ["spi_mhz", "fast", /^Give the SPI clock as a number/],
    ["down", "-1", /^Give the offset as a whole number/],
    ["across", "50", /cannot move the picture that far/],
  ] as const;
  await site.open({ tab: "yours", board: "own" });
  await page.getByText("If the picture comes out wrong").click();
  for (const [index, [name, text, words]] of mistakes.entries()) {
    await page.setViewportSize(index % 2 ? PHONE : LAPTOP);
    const good = await site.field(name).inputValue();
    await site.type(name, text);
    await expect(page.locator("#board-error")).toHaveText(words);
    await expect(page.locator("#board-error")).toBeInViewport({ ratio: 1 });
    await expect(site.field(name)).toHaveAttribute("aria-invalid", "true");
    await site.type(name, good);
    await expect(page.locator("[aria-invalid=true]")).toHaveCount(0);
  }
});

test("any chip and controller start from a description that works, and keep what was typed", async ({ site, page }) => {
  await site.open({ tab: "yours", board: "own" });
  const faults = await page.evaluate(() => {
    const menus = ["chip", "controller"].map((name) => document.querySelector(`#own [name=${name}]`));
    const [chip, controller] = menus as [HTMLSelectElement, HTMLSelectElement];
    const pick = (menu: HTMLSelectElement, { value }: HTMLOptionElement): string => {
      Object.assign(menu, { value }).dispatchEvent(new Event("change"));
      return document.getElementById("board-error")?.textContent ? `${chip.value} ${controller.value}` : "";
    };
    return [...chip.options].flatMap((one) => [
      pick(chip, one),
      ...[...controller.options].map((each) => pick(controller, each)),
    ]);
  });
  // Its image has no room for that driver.
  expect(new Set(faults.filter(Boolean))).toEqual(new Set(["STM32F411 SSD1306", "STM32F411 SH1106"]));

  await site.open({ tab: "yours", board: "own", "own-buttons": "7", "own-width": "128", "own-rotation": "90" });
  await site.field("controller").selectOption("SSD1306");
  await expect(page.locator("#caption")).toContainText("SSD1306, 128 × 64");
  await expect(page.locator("#wiring tr")).toHaveText(["Clock (SCL)GP5", "Data (SDA)GP4", "Button AGP7"]);
  await expect(site.field("backlight")).toBeHidden();
});

test("an offset moves the picture the way it says, and leaves the other alone", async ({ site, page }) => {
  // The glass is 135 by 240, in the middle of a memory that is 240 by 320, and turned on its side.
  const landscape = { "own-controller": "ST7789", "own-width": "240", "own-height": "135" };
  const offsets: [Record<string, string>, string][] = [
    [{ ...landscape, "own-down": "54" }, "offset = [51, 40]"],
    [{ ...landscape, "own-across": "41" }, "offset = [52, 41]"],
    [{ "own-width": "128", "own-across": "3" }, 'colour_order = "BGR"\nsize = [128, 128]\noffset = [3, 1]'],
  ];
  for (const [fields, line] of offsets) {
    await site.open({ tab: "flash", board: "own", ...fields });
    expect(String(await site.download("Save my-board.toml"))).toContain(line);
  }
  await expect(page.locator("[name=down]")).toHaveAttribute("placeholder", "1");
});
