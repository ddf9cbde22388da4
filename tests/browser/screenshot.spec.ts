// With SCREENSHOT set, this remakes the README's picture: `SCREENSHOT=1 cargo xtask test --browser -- screenshot`.

import { button, expect, open, openExample, test } from "./helpers.ts";

test.use({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.25 });

test("the README's picture can be taken: a set to blame is in sight", async ({ page }) => {
  await open(page);
  await openExample(page, "Minimum.java");
  await button(page, "Dismiss").click();
  await page.mouse.move(0, 0);
  await expect(page.locator("svg[data-graph] [data-state~=mcs]").first()).toBeInViewport();
  await expect(page.locator('[data-at="9:3"]')).toHaveAttribute("data-state", /deviated/);
  await page.evaluate(() => document.fonts.ready);
  if (process.env.SCREENSHOT) await page.screenshot({ path: "docs/screenshot.png" });
});
