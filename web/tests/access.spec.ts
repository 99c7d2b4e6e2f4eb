import { expect } from "@playwright/test";
import axe from "axe-core";
import { gridOsm } from "./grids.ts";
import { SMALL, test } from "./site.ts";

for (const [device, viewport] of Object.entries({
  desktop: { width: 1280, height: 720 },
  phone: { width: 360, height: 740 },
})) {
  test(`on a ${device}, every view passes axe and fits its width`, async ({ site, page }) => {
    await page.setViewportSize(viewport);
    await site.open({ board: "own", sign: "Hello", place: "tunnel", weather: "snow" });
    await site.chooseFile("grid.osm", gridOsm(3));
    await page.evaluate(axe.source);
    await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
    for (const view of ["Picture", "Journey", "Make it yours", "Flash"]) {
      if (view === "Journey") await site.button("Journey").click();
      if (view !== "Picture") await site.tab(view);
      const { violations } = (await page.evaluate("axe.run()")) as axe.AxeResults;
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${view}: ${id} at ${target}`))).toEqual(
        [],
      );
      const overhanging = await page
        .locator("button:visible, input:visible, select:visible, #panel:visible")
        .evaluateAll((all) => all.filter((each) => each.getBoundingClientRect().right > innerWidth).length);
      expect(overhanging).toBe(0);
    }
  });
}

test("Space and the letters are the page's after a click, and a control's after Tab", async ({ site, page }) => {
  await site.open();
  await site.button("Sound").click();
  await page.keyboard.press("Space");
  await expect(site.button("Pause")).toBeVisible();
  await expect(site.button("Sound")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("Space");

  await site.button("Make it yours").click();
  const board = page.getByLabel("Board", { exact: true });
  await board.selectOption("pico-display");
  await board.focus();
  await site.settle();
  await page.keyboard.press("a");
  await expect(page).toHaveURL(/scene=classic/);
  await page.keyboard.press("Space");
  await expect(site.button("Play")).toBeVisible();
  await expect(board).toHaveValue("pico-display");

  await site.tab("Journey");
  await page.getByLabel("Your words").pressSequentially("am fs");
  await expect(page.getByLabel("Your words")).toHaveValue("am fs");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(page.locator("#signs li")).toHaveText(["am fs"]);
  await expect(site.button("Play")).toBeVisible();
});

test("Back closes the sheet, keeps the choices, and leaves the site only after that", async ({ site, page }) => {
  await site.open({ seed: "1" });
  const sheet = page.locator("#sheet");
  await site.button("Journey").click();
  await page.keyboard.press("Escape");
  await site.button("Journey").click();
  await page.getByRole("radio", { name: "Fog" }).check();
  await site.tab("Flash");
  await site.reload();
  await expect(page.getByRole("tabpanel", { name: "Flash" })).toBeVisible();

  await page.goBack();
  await expect(sheet).toBeHidden();
  await expect(page).toHaveURL(/weather=fog/);
  await page.goForward();
  await site.button("Close").click();
  await expect(sheet).toBeHidden();
  await page.waitForFunction(() => !history.state.tab);
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
});

test.describe("with the sheet sliding", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" }, viewport: SMALL });

  test("the keyboard reaches each tab, and Escape gives the focus back to a dock that fades", async ({
    site,
    page,
  }) => {
    await site.open();
    const press = async (...keys: string[]): Promise<void> => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
    await expect(page.getByRole("tab", { name: "Journey", selected: true })).toBeFocused();
    await press("Tab", "Tab", "ArrowRight");
    await expect(page).toHaveURL(/scene=classic/);
    await press("Shift+Tab", "Shift+Tab", "ArrowLeft");
    await expect(page.getByRole("tabpanel", { name: "Flash" })).toBeVisible();
    await press("Escape");
    await expect(site.button("Journey")).toBeFocused();

    await expect(page.locator("#dock")).toHaveCSS("opacity", "0");
    await page.mouse.move(9, 9);
    await expect(page.locator("body")).not.toHaveClass(/idle/);
  });
});
