import { button, example, expect, expectAccessible, findings, open, openExample, saved, settled, shareLink, test } from "./helpers.ts";

const score = (page, line) => page.locator(`.spectrum tr[data-line="${line}"] .spectrum-score`);
const counted = (page, name) => page.getByRole("checkbox", { name: `Count ${name},` });

test("a test is switched off, the ranking moves, and a link restores that", async ({ page, stranger }) => {
  await open(page);
  await openExample(page, "Mid.c");
  await expect(score(page, 8)).toHaveText("0.83");
  await expect(findings(page)).toContainText("(1/1) / (1/1 + 1/5)");
  await expectAccessible(page);

  await counted(page, "t5").uncheck();
  await expect(findings(page)).toContainText("Lines 7 and 8 tie as the most suspicious.");
  await page.getByRole("combobox", { name: "Metric" }).selectOption("Ochiai");
  await button(page, "Mark line 7 as the real fault").click();

  const other = await stranger(await shareLink(page));
  await expect(counted(other, "t5")).not.toBeChecked();
  await expect(score(other, 7)).toHaveText("0.71");
  await expect(findings(other)).toContainText("ties with 1 other line");
  await expect(findings(other)).toContainText("1/11 = 0.09");

  await counted(other, "t6").uncheck();
  await expect(findings(other)).toContainText("there is nothing to rank");
  await button(other, "Switch all on").click();
  const csv = await saved(other, () => button(other, "CSV").click());
  expect(csv.text).toContain('8,"m = y;",1,1,0.833');
});

test("the tree shows each edge's score, and merging flattens them", async ({ page }) => {
  await open(page);
  await openExample(page, "ThreeDials.c");
  const tree = page.locator("svg[data-graph]");
  await expect(tree).toContainText("true 0.75");
  await expect(findings(page)).toContainText("nondet = [4, 9, 2]");
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: "Merge paths where they meet" }).check();
  await settled(page);
  await expect(tree).toContainText("true 0.50");
  await expect(tree).not.toContainText("true 0.75");
});

test("a large suite is shown a page at a time, failing tests first", async ({ page }) => {
  const tests = Array.from({ length: 1545 }, (_, n) => {
    const [x, y, z] = [n % 12, Math.floor(n / 12) % 12, Math.floor(n / 144)];
    return { name: `t${n}`, input: { x, y, z }, expect: { result: x + y + z - Math.min(x, y, z) - Math.max(x, y, z) } };
  });
  const request = { source: example("Mid.c"), file_name: "Mid.c", tests: JSON.stringify(tests) };
  await open(page, { ...request, technique: { name: "rank" } });
  await expect(findings(page)).toContainText("of 1545 tests fail. Line 8 is the most suspicious.");
  await expect(page.locator(".spectrum th.failing")).toHaveCount(20);
  await button(page, "Later tests").click();
  await expect(page.locator(".spectrum footer")).toContainText("21–40 of 1,545");
});
