import { button, expect, expectAccessible, open, saved, test } from "./helpers.ts";

test("the pipeline of AbsMinus runs from its graph to the solver's calls", async ({ page }) => {
  await open(page);
  await button(page, "Pipeline").click();
  const pipeline = page.locator(".pipeline");
  await expect(pipeline.getByRole("row").filter({ hasText: "k1 = k0 + 2" })).toContainText("soft");
  await expect(pipeline.getByRole("row").filter({ hasText: "i0 ≠ j0" })).toContainText("hard");
  await expect(pipeline).toContainText(/[\d,]+ clauses over [\d,]+ variables/);
  for (const line of [7, 9]) await expect(pipeline.getByRole("row", { name: `MCS {${line}}` })).toBeVisible();
  await expect(pipeline.getByRole("row", { name: "Parse" })).toContainText("ms");

  await button(page, "1. The control-flow graph").click();
  await expect(pipeline.locator('svg[data-graph] [data-line="9"]')).toContainText("k = k + 2");
  await expectAccessible(page);

  const dimacs = await saved(page, () => button(page, "DIMACS").click());
  expect(dimacs.text).toMatch(/^p cnf \d+ \d+$/m);
});
