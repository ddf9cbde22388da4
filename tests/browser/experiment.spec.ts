import { button, choose, example, expect, findings, open, settled, test } from "./helpers.ts";

const SUM = { source: example("Sum.java"), file_name: "Sum.java", input: "n = 3" };
const points = (page) => page.locator(".plot-frame [data-series] > svg[x]");

test("the program in the editor is timed by each method", async ({ page }) => {
  await open(page, { ...SUM, unwind: 4, technique: { name: "experiment", deviations: 1, seconds_each: 30 } });
  await expect(findings(page)).toContainText("n is raised");
  await expect(page.locator("[data-timings] tbody th")).toHaveText(["LocFaults, 0 deviations", "LocFaults, 1 deviation", "BugAssist"]);
  await expect(points(page)).toHaveCount(9);

  await page.getByRole("spinbutton", { name: "Loop bound" }).fill("5");
  await expect(points(page)).toHaveCount(12);
});

test("points are plotted as they come, and Stop keeps them", async ({ page }) => {
  const sort = { source: example("BubbleSort.java"), file_name: "BubbleSort.java", input: "a = [3, 2, 1, 0]" };
  await open(page, { ...sort, unwind: 60, technique: { name: "experiment", seconds_each: 60 } }, "working");
  await expect(points(page)).not.toHaveCount(0);
  await button(page, "Stop").click();
  await settled(page, "stopped");
  await expect(points(page)).not.toHaveCount(0);
});

test("a program without a loop is told so, and offered one", async ({ page }) => {
  await open(page);
  await choose(page, "More", "Experiment");
  await settled(page, "refused");
  await expect(page.locator(".misfit")).toContainText("Experiment needs a program that fails after running a loop");
  await button(page, "Open an example").click();
  await expect(page.getByRole("heading", { name: "BubbleSort.java" })).toBeVisible();
  await expect(points(page)).not.toHaveCount(0);
});
