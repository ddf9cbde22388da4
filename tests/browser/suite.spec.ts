// The table of tests, and the reference program.

import { button, expect, findings, open, test } from "./helpers.ts";

const LARGER = "int larger(int a, int b) {\n  int m = a;\n  if (b > a + 1)\n    m = b;\n  return m;\n}\n";
const cell = (page, name) => page.getByRole("textbox", { name, exact: true });

async function paste(page, text) {
  await page.locator(".suite .empty, .suite input:not([type])").first().evaluate((target, rows) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", rows);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test("tests are pasted, edited, removed, and localised one at a time", async ({ page }) => {
  await open(page, { source: LARGER, input: "a = 0, b = 0", view: { figure: "Tests" } });
  await paste(page, "a\tb\texpected\r\n5\t1\t5\r\n1\t2\t2\r\n");
  await expect(page.getByText("2 tests, 1 failing")).toBeVisible();
  await paste(page, "7\t8\t8\n");
  await expect(page.getByText("3 tests, 2 failing")).toBeVisible();

  await cell(page, "Expected, row 1").fill("");
  await page.keyboard.type("-40");
  await expect(cell(page, "Expected, row 1")).toHaveValue("-40");
  await expect(page.getByText("3 tests, 3 failing")).toBeVisible();
  await button(page, "Add a test").click();
  await expect(cell(page, "a, row 4")).toHaveValue("7");
  await button(page, "Remove 1").click();
  await expect(cell(page, "a, row 1")).toHaveValue("1");
  await button(page, "Undo").click();
  await expect(page.getByText("4 tests, 3 failing")).toBeVisible();

  await page.getByRole("button", { name: "fails: locate" }).nth(2).click();
  await expect(findings(page).locator(".lead")).toContainText("the result is 7, and 8 is expected");
  await expect(findings(page)).toContainText("Had line 3 gone the other way");
});

test("1,545 tests are shown a page at a time", async ({ page }) => {
  const rows = Array.from({ length: 1545 }, (_, row) => `${row},${row === 1500 ? 1501 : 0},${row === 1500 ? 1501 : row}`);
  await open(page, { source: LARGER, tests: `a,b,expected\n${rows.join("\n")}`, view: { figure: "Tests" } });
  await expect(page.getByText("1,545 tests, 1 failing")).toBeVisible();
  await expect(page.locator(".suite tbody tr")).toHaveCount(50);
  await button(page, "Next rows").click();
  await expect(cell(page, "a, row 51")).toHaveValue("50");
  await page.getByLabel("Failing only").check();
  await expect(page.locator(".suite tbody tr")).toHaveCount(1);
  await expect(cell(page, "b, row 1501")).toHaveValue("1501");
});

test("tests that cannot be read are kept, to be mended as text", async ({ page }) => {
  await open(page, { source: LARGER, tests: '[{"input": {"a": 1, "b": 2}', view: { figure: "Tests" } }, "refused");
  await expect(page.locator(".suite-problem")).toBeVisible();
  await button(page, "Edit as text").click();
  await cell(page, "Tests, as JSON or CSV").press("End");
  await page.keyboard.insertText(', "expect": {"result": 2}}]');
  await expect(page.getByText("1 test, 1 failing")).toBeVisible();
});

test("a reference program judges a run", async ({ page }) => {
  await open(page, { source: LARGER, input: "a = 1, b = 2" });
  await button(page, "Reference").click();
  await cell(page, "Reference program").click();
  await page.keyboard.insertText(LARGER.replace("a + 1", "a"));
  await expect(findings(page)).toContainText("Had line 3 gone the other way");
});

test("a program that reads argv is asked for its arguments", async ({ page }) => {
  const source = 'int main(int argc, char **argv) { printf("%d", atoi(argv[1]) + 1); }';
  await open(page, { file_name: "twice.c", source });
  await page.getByRole("textbox", { name: "Value of args" }).fill('["4"]');
  const printed = page.getByRole("textbox", { name: "What should it have printed?" });
  await expect(printed).toHaveValue("5");
  await printed.fill("8");
  await button(page, "Find the fault").click();
  await expect(findings(page)).toContainText('args = ["4"]');
});

test("a tried run shows what only running it can warn of", async ({ page }) => {
  const source = "int main(void) {\n  char s[9];\n  s[0] = getchar();\n  puts(s);\n}\n";
  await open(page, { source, file_name: "echo.c" });
  await page.getByLabel("What does it read?").fill("a");
  await expect(page.getByRole("region", { name: "New test" })).toContainText("It ends here at the first cell");
});
