// Slices, delta debugging, ranking by mutants, and the origin of a value.

import { button, example, expect, expectMarked, findings, open, openExample, settled, shareLink, test } from "./helpers.ts";

const totals = { source: example("Totals.java"), file_name: "Totals.java" };
const sliced = (page) => page.locator(".slice .spectrum-number");

test("a slice follows its kind and the line that is clicked", async ({ page, stranger }) => {
  await open(page, { ...totals, input: "n = 0", technique: { name: "slice" } });
  await expect(sliced(page)).toHaveText(["6", "14"]);
  await expect(page.locator(".cm-line.is-faded", { hasText: "int sum = 0" })).toBeVisible();
  await page.getByLabel("Kind").selectOption("Relevant");
  await expect(sliced(page)).toHaveText(["6", "7", "8", "14"]);
  await expect(page.locator(".slice .slice-potential")).toHaveCount(1);
  await page.locator(".slice").getByRole("button", { name: "while" }).click();
  await expect(sliced(page)).toHaveText(["7", "8"]);
  await expect(sliced(await stranger(await shareLink(page)))).toHaveText(["7", "8"]);
});

test("the stepper goes to where a value and a line of output came from", async ({ page }) => {
  await open(page, { ...totals, input: "n = 2", technique: { name: "slice" } });
  await button(page, "Step through").click();
  const statement = page.locator(".stepper-statement");
  await expect(statement).toContainText("Line 5");
  await button(page, "Last step").click();
  await button(page, "Previous step").click();
  await page.getByLabel("Origin of").selectOption("the output “3”");
  await expect(statement).toContainText("System.out.println(sum)");
  await page.getByLabel("Origin of").selectOption("sum");
  await expect(statement).toContainText("sum = sum + i");
});

test("one element of an array has an origin of its own", async ({ page }) => {
  const sources = {
    "f.c": "int f(int n) {\n  int a[2];\n  a[0] = n;\n  a[1] = 7;\n  return a[0] / n;\n}",
    "F.java": "class F { static int[] a = new int[2];\nstatic int f(int n) {\n  a[0] = n;\n  a[1] = 7;\n  return a[0] / n;\n} }",
  };
  for (const [file_name, source] of Object.entries(sources)) {
    await open(page, { file_name, source, input: "n = 0", technique: { name: "slice" } });
    await button(page, "Step through").click();
    await button(page, "Last step").click();
    await page.getByLabel("Origin of").selectOption("a[0]");
    await expect(page.locator(".stepper-statement")).toContainText("a[0] = n");
  }
});

test("trials are revealed one by one, and the least input goes on to Locate", async ({ page }) => {
  await open(page);
  await openExample(page, "Brackets.c");
  const rows = page.locator("[data-outcome]");
  await button(page, "Reveal trial by trial").click();
  await expect(rows).toHaveCount(0);
  await expect(page.locator("[data-shrunk]")).toBeHidden();
  await page.keyboard.press("ArrowRight");
  await expect(rows.locator("del")).toHaveText(["note] for more"]);
  await page.keyboard.press("End");
  await expect(page.locator("[data-shrunk]")).toContainText('stdin = "[]"');
  await button(page, "Locate with this input").click();
  await expect(page.locator('.topic [aria-current="true"] b')).toHaveText("Locate");
  await settled(page);
  await expect(findings(page)).toContainText('stdin = "[]"');
  await expect(button(page, "Shrink this input")).toBeHidden();
});

test("Locate offers to shrink a long input", async ({ page }) => {
  await open(page, { source: example("Brackets.c"), file_name: "Brackets.c", stdin: "see [this note] for more" });
  await button(page, "Shrink this input").click();
  await expect(page.locator("[data-shrunk]")).toContainText('stdin = "[]"');
  await expectMarked(page, "fail", [15]);
});

test("the kill matrix opens the chosen line, whose score is worked out", async ({ page }) => {
  const mid = { source: example("Mid.c"), file_name: "Mid.c", tests: example("Mid.tests.json") };
  await open(page, { ...mid, technique: { name: "mutation" } });
  await expect(findings(page)).toContainText("lines 7 and 8 come first");
  const mutants = page.locator('.spectrum tr[data-line="15"]');
  await expect(mutants).toHaveCount(1);
  await mutants.getByRole("button").click();
  await expect(findings(page)).toContainText("Why line 15 scores 0.50");
  await expect(mutants.nth(1)).toBeVisible();
  await page.getByLabel("Method").selectOption("MUSE");
  await expect(findings(page)).toContainText("line 8 comes first");
});
