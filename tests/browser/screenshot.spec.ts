// With SCREENSHOT set, this remakes the README's picture: `SCREENSHOT=1 cargo xtask test --browser -- screenshot`.

import { expect, open, test } from "./helpers.ts";

test.use({ viewport: { width: 1360, height: 800 }, deviceScaleFactor: 1.5 });

test("the README's picture can be taken: a set to blame is in sight", async ({ page }) => {
  await open(page);
  await expect(page.locator("svg[data-graph] [data-state~=mcs]").first()).toBeInViewport();
  await page.evaluate(() => document.fonts.ready);
  if (process.env.SCREENSHOT) await page.screenshot({ path: "docs/screenshot.png" });
});
