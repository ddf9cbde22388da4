// LocFaults from end to end: the findings, the editor and the graph.

import {
  button,
  choose,
  editor,
  example,
  expect,
  expectMarked,
  findings,
  open,
  openExample,
  saved,
  setProgram,
  settled,
  shareLink,
  test,
} from "./helpers.ts";

const ABS_MINUS = example("AbsMinus.java");
const node = (page, line, state) => page.locator(`svg[data-graph] [data-line="${line}"][data-state~="${state}"]`);

test("a first visit shows AbsMinus with line 10 deviated, and lines 7 and 9 as its MCSs", async ({ page }) => {
  await open(page);
  await expect(findings(page).locator(".lead")).toContainText("i = 0, j = 1");
  await expect(page.locator(".path.chosen .path-title")).toHaveText("Had line 10 gone the other way");
  await expect(page.locator(".paper-table tbody tr")).toHaveText([
    "none{13}result1 = i0 − j0",
    "{8}i0 ≤ j0rejected: still fails",
    "{10}k1 = 1 ∧ i0 ≠ j0{7}k0 = 0{9}k1 = k0 + 2",
    "{8, 10}i0 ≤ j0k0 = 1 ∧ i0 ≠ j0rejected: not minimal",
  ]);
  await expectMarked(page, "deviation", [10]);
  await expectMarked(page, "mcs", [7, 9]);
  await expect(node(page, 10, "deviated")).toBeVisible();
  await expect(node(page, 7, "mcs")).toBeVisible();
  await expect(node(page, 9, "mcs")).toBeVisible();

  await button(page, "MCD").click();
  await expect(page.getByRole("note")).toContainText("minimal correction deviation");
  await button(page, "Conflicts on this path").click();
  await expect(page.locator(".conflicts code")).toHaveText(["k₀ = 0", "k₁ = k₀ + 2"]);

  await findings(page).getByRole("button", { name: "On the failing path" }).click();
  await expectMarked(page, "deviation", []);
  await expectMarked(page, "mcs", [13]);
});

test("Minimum shows the third test of its loop deviated, with its sets grouped by line", async ({ page }) => {
  await open(page);
  await openExample(page, "Minimum.java");
  const chosen = page.locator(".path.chosen");
  await expect(chosen.locator(".path-title")).toHaveText("Had line 9 gone the other way");
  await expect(chosen.locator(".path-head .when")).toHaveText("Line 9: iteration 3.");
  await expect(chosen.locator(".set b")).toHaveText(["Line 8", "Line 13"]);
  await expect(chosen.locator(".chip")).toHaveText([/\{13:1\}/, /\{13:2\}/]);
  await expect(node(page, 9, "deviated")).toBeVisible();
});

test("sets with one name in the paper's notation are told apart", async ({ page }) => {
  const source = "//@ ensures \\result == 5;\nint f(int x) {\n  int a = x, b = 1;\n  return a + b;\n}";
  await open(page, { source, language: "c", input: "x = 1" });
  await expect(page.locator(".chip")).toHaveText([/\{3\} a = 4/, /\{3\} b = 4/]);
  await expect(page.locator(".paper-table tbody tr")).toContainText(["{3}a0 = x0{3}b0 = 1"]);
});

test("changing k + 2 to k + 1 leaves only the failures by overflow", async ({ page }) => {
  await open(page);
  await setProgram(page, ABS_MINUS.replace("k + 2", "k + 1"));
  await expect(findings(page)).toContainText("Fails only by overflow");
  await expectMarked(page, "mcs", []);
});

test("an example keeps its fault behind Reveal, and its mending can be undone", async ({ page }) => {
  await open(page);
  await expect(page.locator(".caption-fault")).toHaveCount(0);
  await button(page, "Reveal the fault").click();
  await expect(page.locator(".caption-fault")).toContainText("Line 9");
  await button(page, "Mend it").click();
  await expect(editor(page)).toContainText("k + 1");
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toContainText("k + 2");
});

test("pointing at a line, a finding or a node lights the others", async ({ page }) => {
  await open(page);
  const set = page.locator(".set", { hasText: "Line 9" });
  await set.hover();
  await expect(page.locator(".code-pointed")).toContainText("k = k + 2");
  await page.locator(".cm-line", { hasText: "int k = 0" }).hover();
  await expect(page.locator(".set.lit b")).toHaveText("Line 7");
  await node(page, 9, "mcs").hover();
  await expect(set).toHaveClass(/lit/);
});

test("a trusted line is not blamed, and stays trusted when it moves", async ({ page }) => {
  await open(page);
  await page.locator(".cm-lineNumbers").getByText("7", { exact: true }).click();
  await expectMarked(page, "trusted", [7]);
  await expectMarked(page, "mcs", [9]);
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.press("Enter");
  await expect(findings(page)).toContainText("Trusting line 8.");
  await settled(page);
  await expectMarked(page, "mcs", [10]);
});

test("clicking conditions steers the run", async ({ page }) => {
  await open(page);
  await node(page, 8, "path").click();
  await expect(page.locator(".path.chosen")).toContainText("You deviated lines 8 and 10");
  await expect(page.locator("[data-steered]")).toContainText("not minimal");
  await node(page, 10, "deviated").click();
  await expect(page.locator("[data-steered]")).toContainText("still fails");
  await expectMarked(page, "deviation", [8]);
  await button(page, "Clear my deviations").click();
  await expectMarked(page, "deviation", [10]);
});

test("a lecture reveals the findings a key press at a time, and its step is in the link", async ({ page, stranger }) => {
  await open(page);
  await button(page, "Reveal step by step").click();
  await expect(findings(page)).toContainText("The findings are hidden");
  await expectMarked(page, "mcs", []);
  await expect(page.locator("svg[data-graph] [data-state~=mcs]")).toHaveCount(0);

  const steps = [/i = 0, j = 1/, /Line 13/, /Deviate line 8.*still fails/, /Deviate line 10.*corrects/, /Line 7/];
  for (const [index, step] of steps.entries()) {
    await page.keyboard.press(index % 2 ? "PageDown" : "ArrowRight");
    await expect(page.locator(".lecture > li").last()).toHaveText(step);
  }
  const other = await stranger(await shareLink(page));
  await expect(other.locator(".lecture > li")).toHaveText(steps);
  await expectMarked(other, "mcs", [7]);
  await other.keyboard.press("ArrowLeft");
  await expectMarked(other, "mcs", []);
});

test("the findings are exported as Markdown and JSON", async ({ page }) => {
  await open(page);
  const markdown = await saved(page, () => choose(page, "Export", "Markdown"));
  expect(markdown).toEqual({ name: "AbsMinus.findings.md", text: expect.stringContaining("{10}") });
  const json = await saved(page, () => choose(page, "Export", "JSON"));
  expect(JSON.parse(json.text).paths[1].deviations[0].line).toBe(10);
});

test("the program is carried from technique to technique", async ({ page }) => {
  await open(page, { source: ABS_MINUS, input: "i = 0, j = 1" });
  await choose(page, "More", "Run");
  await expect(findings(page)).toContainText("Returns -1");
  await choose(page, "Run", "Check");
  await button(page, "Locate the fault").click();
  await expectMarked(page, "deviation", [10]);
});

test("a suspect by dependence is marked, and offers no value", async ({ page }) => {
  await open(page, { file_name: "area.c", source: "int main(void) {\n  double side = 3;\n  double area = pow(side, 2.5);\n  assert(area == 7);\n}" });
  const set = (line) => page.locator(".sets > li", { hasText: `Line ${line}` });
  await expect(set(3).locator(".badge")).toHaveText("run passes");
  await expect(set(2).locator(".badge")).toHaveText("dependence alone");
  await expect(set(2)).not.toContainText("another value");
});

test("a pointer's correction is set as code", async ({ page }) => {
  await open(page, { file_name: "Insert.c", source: example("Insert.c") });
  await expect(page.locator(".sets .prose").first().locator("code")).toHaveText(["added->next", "prev->next", "prev"]);
});
