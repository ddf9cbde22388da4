import { readFileSync } from "node:fs";
import { button, example, expect, expectAccessible, expectMarked, findings, open, saved, test } from "./helpers.ts";

const graph = (page) => page.locator("svg[data-graph]");
const node = (page, at) => graph(page).locator(`[data-at="${at}"]`);
const folds = (page) => graph(page).locator('[aria-expanded="false"][data-state~="mcs"]');
const width = async (page) => (await graph(page).boundingBox()).width;

async function expectState(page, state, places) {
  const nodes = graph(page).locator(`[data-state~="${state}"]`);
  await expect.poll(() => nodes.evaluateAll((all) => all.flatMap((it) => it.dataset.at ?? []))).toEqual(places);
}

const hundredTurns = {
  file_name: "Count.java",
  source: `class Count {
    //@ ensures \\result == n;
    int count(int n) {
        int s = 0;
        for (int i = 0; i < n; i++)
            s = s + 1;
        return s + 1;
    }
}`,
  input: "n = 100",
  technique: { name: "locate", deviations: 1, mcs_size: 1 },
};

test("AbsMinus shows both arms, its failing path, its deviation and its MCSs", async ({ page }) => {
  await open(page);
  await expectState(page, "deviated", ["10"]);
  await expectState(page, "mcs", ["7", "9"]);
  await expectState(page, "path", ["7", "8", "9", "10", "13", "14", "3"]);
  await expect(node(page, 11)).toHaveAccessibleName("Line 11: result₁ = j₀ − i₀, on the deviated path");
  await expect(graph(page)).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("MCS");
});

test("Minimum shows the third test of its loop deviated", async ({ page }) => {
  await open(page, { file_name: "Minimum.java", source: example("Minimum.java"), input: "tab = [3, 2, 1, 0]", unwind: 3 });
  await expectState(page, "deviated", ["9:3"]);
  await expect(node(page, "9:3")).toBeInViewport();
});

test("a node, its line and its finding light each other", async ({ page }) => {
  await open(page);
  await expectState(page, "mcs", ["7", "9"]);
  await node(page, 9).hover();
  await expect(findings(page).locator(".lit").first()).toContainText("9");
  await page.locator(".cm-line", { hasText: "int k = 0" }).hover();
  await expect(graph(page).locator("[data-lit]")).toHaveAttribute("data-line", "7");
});

test("a condition is deviated by a click, and restored by the keyboard", async ({ page }) => {
  await open(page);
  await expectState(page, "deviated", ["10"]);
  await node(page, 8).click();
  await expectState(page, "deviated", ["8", "10"]);
  await expectMarked(page, "deviation", [8, 10]);
  await page.keyboard.press("ArrowDown");
  await expect(node(page, 9)).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expectState(page, "deviated", ["10"]);
});

test("a hundred iterations fold, open, close, and give up their findings", async ({ page }) => {
  await open(page, { ...hundredTurns, view: { path: [] } });
  await expect(folds(page)).toContainText("MCS members");
  expect(await graph(page).locator("[data-node]").count()).toBeLessThan(50);
  const [, first] = (await folds(page).textContent()).match(/iterations (\d+)–/);

  await folds(page).click();
  const title = graph(page).getByRole("button", { name: `iteration ${first} of line 5`, exact: true });
  await expect(title).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(folds(page)).toHaveCount(2);

  let at = "";
  while (at !== `6:${first}`) {
    await button(page, "Go to the next finding").click();
    at = await graph(page).locator(`[data-current]:not([aria-expanded], [data-at="${at}"])`).getAttribute("data-at");
  }
  await expect(node(page, `6:${first}`)).toBeInViewport();
  await expectAccessible(page);
});

test("it zooms, pans by dragging, and fits", async ({ page }) => {
  await open(page);
  await expectState(page, "deviated", ["10"]);
  const fitted = await width(page);
  for (let press = 0; press < 4; press++) await button(page, "Zoom in").click();
  expect(await width(page)).toBeCloseTo(fitted * 1.25 ** 4, -1);

  await node(page, 10).hover();
  const before = await node(page, 10).boundingBox();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2, before.y + before.height / 2 + 60, { steps: 3 });
  await page.mouse.up();
  expect((await node(page, 10).boundingBox()).y - before.y).toBeCloseTo(60, -1);
  await expectState(page, "deviated", ["10"]);

  await button(page, "Fit the whole graph").click();
  expect(await width(page)).toBeCloseTo(fitted, -1);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("two fingers zoom it", async ({ page, context }) => {
    await open(page);
    await expectState(page, "deviated", ["10"]);
    const [fitted, { x, y }] = [await width(page), await node(page, 9).boundingBox()];
    const screen = await context.newCDPSession(page);
    for (const [index, reach] of [30, 50, 70, 90].entries()) {
      const touchPoints = [-reach, reach].map((dx, id) => ({ x: x + dx, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await expect.poll(() => width(page)).toBeGreaterThan(1.2 * fitted);
  });
});

test("it is saved as SVG and PNG, and markup stays text", async ({ page }) => {
  const source = 'void f(int n) {\n  printf("<b>&lt;</b>");\n  assert(n < 0);\n}';
  await open(page, { file_name: "tags.c", source, input: "n = 1" });
  await expect(node(page, 2)).toContainText('print "<b>&lt;</b>"');
  await expect(graph(page).locator("b")).toHaveCount(0);

  const svg = await saved(page, () => button(page, "SVG").click());
  expect(svg.name).toBe("tags.svg");
  expect(svg.text).toContain("&lt;b&gt;&amp;lt;&lt;/b&gt;");

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "PNG").click()]);
  const png = readFileSync(await download.path());
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBe(2 * Number(svg.text.match(/width="(\d+)"/)[1]));
});

test("without a failure it shows the program as it is written", async ({ page }) => {
  await open(page, { file_name: "AbsMinus.java", source: example("AbsMinus.java").replace("k + 2", "k + 1") });
  await expect(node(page, 9)).toContainText("k = k + 1");
  await expect(graph(page).locator("[data-state]")).toHaveCount(0);
});
