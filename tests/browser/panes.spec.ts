import { button, expect, expectAccessible, expectNoSidewaysScroll, open, openExample, settled, test, turnTo } from "./helpers.ts";

const pane = (page, name) => page.getByRole("region", { name, exact: true });
const widthOf = async (page, name) => (await pane(page, name).boundingBox()).width;

async function expectShown(page, names) {
  for (const name of ["Program", "Figure", "Findings"]) await expect(pane(page, name)).toBeVisible({ visible: names.includes(name) });
}

test("panes are resized by mouse and by key, and keep their widths through a reload", async ({ page }) => {
  await open(page);
  const [before, divider] = [await widthOf(page, "Figure"), page.getByRole("separator").first()];
  const { x } = await divider.boundingBox();
  await page.mouse.move(x + 2, 400);
  await page.mouse.down();
  await page.mouse.move(x - 100, 400, { steps: 3 });
  await page.mouse.up();
  await divider.press("ArrowLeft");
  await page.reload();
  await settled(page);
  expect(await widthOf(page, "Figure")).toBeCloseTo(before + 132, -1);
  await expectAccessible(page);
  await divider.press("Enter");
  await expect.poll(() => widthOf(page, "Figure")).toBeCloseTo(before, 0);
});

test("a hidden pane leaves a tab that brings it back, and any figure can fill the window", async ({ page }) => {
  await open(page);
  await button(page, "Hide the program").click();
  await expectShown(page, ["Figure", "Findings"]);
  await button(page, "Program").click();
  await button(page, "Table").click();
  await button(page, "Fill the window (F)").click();
  await expectShown(page, ["Figure"]);
  expect(await pane(page, "Figure").boundingBox()).toEqual({ x: 0, y: 0, width: 1440, height: 900 });
  await page.keyboard.press("Escape");
  await expectShown(page, ["Program", "Figure", "Findings"]);
  await page.locator(".cm-content").pressSequentially("f");
  await expectShown(page, ["Program", "Figure", "Findings"]);
});

test("a small projector shows any two panes, after a reload too", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await open(page);
  await button(page, "Projector mode").click();
  await page.reload();
  await settled(page);
  await expectShown(page, ["Program", "Findings"]);
  await button(page, "Reveal step by step").click();
  await expectShown(page, ["Figure", "Findings"]);
  await button(page, "Program").click();
  await button(page, "Figure").click();
  await expectShown(page, ["Program", "Figure"]);
});

for (const [width, height] of [[1440, 900], [390, 844]]) {
  test(`a notice covers nothing at ${width}×${height}`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page);
    await openExample(page, "Minimum.java");
    const notice = await page.locator(".notice").boundingBox();
    for (const shown of await page.locator(".pane:visible").all()) {
      const box = await shown.boundingBox();
      expect(box.y + box.height <= notice.y + 1 || box.x + box.width <= notice.x).toBe(true);
    }
  });
}

test("a phone held sideways shows ten lines of code", async ({ page }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await open(page);
  await expect(page.locator(".cm-line").nth(9)).toBeInViewport({ ratio: 0.9 });
  await expectNoSidewaysScroll(page);
});

test("the kill matrix fits a phone, and the experiment's plot fits its pane", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page);
  await openExample(page, "Distance.java");
  await button(page, "Figure").click();
  await expect(page.locator(".kills thead th").last()).toBeInViewport({ ratio: 0.99 });

  await page.setViewportSize({ width: 1024, height: 768 });
  await button(page, "Projector mode").click();
  await openExample(page, "Sum.java");
  await turnTo(page, "Experiment");
  await expect(page.locator(".plot-legend li")).toHaveCount(5);
  await expect(page.locator(".plot-x")).toBeInViewport({ ratio: 0.99 });
  const colours = await page.locator(".plot-legend svg").evaluateAll((all) => all.map((it) => getComputedStyle(it).stroke));
  expect(new Set(colours).size).toBe(5);
});
