// Makes the README's picture, when asked: `SCREENSHOT=1 cargo xtask test --browser -- screenshot`.

import { expect, open, test } from "./helpers.ts";

test.use({ viewport: { width: 1360, height: 800 }, deviceScaleFactor: 1.5 });

if (process.env.SCREENSHOT) {
  test("docs/screenshot.png shows a first visit", async ({ page }) => {
    await open(page);
    await expect(page.locator("svg[data-graph] [data-state~=mcs]").first()).toBeVisible();
    await page.evaluate(() => document.fonts.ready);
    await page.screenshot({ path: "docs/screenshot.png" });
  });
}
