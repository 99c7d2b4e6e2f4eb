import { expect } from "@playwright/test";
import axe from "axe-core";
import { test } from "./site.ts";

for (const [device, viewport] of Object.entries({
  desktop: { width: 1280, height: 720 },
  phone: { width: 360, height: 740 },
})) {
  test(`on a ${device}, every view passes axe and fits its width`, async ({ site, page }) => {
    await page.setViewportSize(viewport);
    for (const view of ["watch", "journey", "yours", "flash"]) {
      await site.open({ view, board: "own", sign: "Hello" });
      await page.evaluate(axe.source);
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

test("the keyboard reaches a choice and the other tabs, and Escape gives the focus back", async ({ site, page }) => {
  await site.open();
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
  await expect(page.getByRole("tab", { name: "Journey", selected: true })).toBeFocused();
  await press("Tab", "Tab", "ArrowRight");
  expect(site.query().get("scene")).toBe("classic");
  await press("Shift+Tab", "Shift+Tab", "ArrowLeft");
  await expect(page.getByRole("tabpanel", { name: "Flash" })).toBeVisible();
  await press("Escape");
  await expect(page.getByRole("button", { name: "Journey", exact: true })).toBeFocused();
});
