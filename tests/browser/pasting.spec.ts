// From pasting a program to seeing its faulty line, with tests as a spreadsheet puts them on the clipboard.

import { button, editor, expect, expectAccessible, findings, marked, open, openExample } from "./helpers.ts";
import { setProgram, settled, test, turnTo } from "./helpers.ts";

const TOTAL = String.raw`#include <stdio.h>
int main(void) {
  int n, x, total = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++) {
    scanf("%d", &x);
    total += x;
  }
  printf("Total: %d\n", total);
  return 0;
}
`;

const TICKET = `public class Ticket {
  static double price(int age, char zone) {
    double price = zone == 'a' ? 2.5 : 4;
    if (age > 65)
      price = price / 2;
    return price;
  }
  public static void main(String[] args) {
    System.out.println(price(30, 'a'));
  }
}
`;

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const likeliest = (page) => page.locator(".likeliest li[data-line]");

/** Both quote a cell that holds lines, and offer HTML too. Excel ends rows with CR LF, and LibreOffice with LF. */
const SPREADSHEETS = { Excel: "\r\n", LibreOffice: "\n" };

async function paste(target, rows, ending = "\n") {
  const quoted = (cell) => (cell.includes("\n") ? `"${cell}"` : cell);
  const plain = rows.map((row) => row.map(quoted).join("\t") + ending).join("");
  const html = `<table>${rows.map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`).join("")}</table>`;
  await target.evaluate((element, formats) => {
    const clipboardData = new DataTransfer();
    for (const [format, text] of Object.entries(formats)) clipboardData.setData(format, text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, { "text/plain": plain, "text/html": html });
}

async function pasteProgramAndRows(page, source, rows, ending) {
  await open(page);
  await setProgram(page, source);
  await expect(page.getByRole("region", { name: "New test" })).toBeVisible();
  await button(page, "Tests").click();
  await paste(page.locator(".suite .empty"), rows, ending);
}

test("a program is run, the answer becomes a test, and the faulty line has its repair a click away", async ({ page }) => {
  await open(page);
  await setProgram(page, TOTAL);
  await field(page, "What does it read?").fill("3\n4 5 6");
  await expect(page.locator("[data-actual]")).toHaveText("Total: 9");
  await expect(button(page, "Find the fault")).toBeDisabled();
  await field(page, "What should it have printed?").fill("Total: 15");
  await expectAccessible(page);
  await button(page, "Find the fault").click();

  await expect(likeliest(page).first()).toHaveAttribute("data-line", "5");
  await button(page, "Show a repair").first().click();
  await expect(page.locator(".repair").first()).toContainText("Passes your one test");
  await expectAccessible(page);
  await button(page, "Apply").first().click();
  await expect(page.getByText("Try another input")).toBeVisible();

  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("// mine");
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText("int i = 1; i < n;");
  await expect(editor(page)).toContainText("// mine");
  await button(page, "New test").click();
  await expect(field(page, "What does it read?")).toHaveValue("");
});

for (const [spreadsheet, ending] of Object.entries(SPREADSHEETS)) {
  test(`rows from ${spreadsheet} judge a program that reads and prints`, async ({ page }) => {
    const rows = [["Test", "Standard input", "Expected output"], ["two", "2\n1 5", "Total: 6"], ["none", "0", "Total: 0"]];
    await pasteProgramAndRows(page, TOTAL, rows, ending);
    await expect(page.getByText("2 tests, 1 failing")).toBeVisible();
    await expect(field(page, "Standard input, row 1")).toHaveValue("2\n1 5");
    await expect(likeliest(page).first()).toHaveAttribute("data-line", "5");

    await paste(field(page, "Expected output, row 1"), [["Total: 1"], ["Total: 0"]], ending);
    await expect(page.getByText("2 tests, none failing")).toBeVisible();
  });

  test(`rows from ${spreadsheet} choose and judge a method`, async ({ page }) => {
    const rows = [["Test case", "Age", "Zone", "Expected"], ["adult", "30", "'a'", "2,5"], ["senior", "65", "'b'", "2"]];
    await pasteProgramAndRows(page, TICKET, rows, ending);
    await expect(page.getByText("2 tests, 1 failing")).toBeVisible();
    await expect(page.getByRole("textbox", { name: /, row 1$/ })).toHaveCount(4);
    await expect(likeliest(page).first()).toHaveAttribute("data-line", "4");

    await paste(field(page, "age, row 1"), [["old", "0x50", "'a'", "1,25"]], ending);
    await expect(page.getByText("3 tests, 1 failing")).toBeVisible();
    await field(page, "age, row 3").fill("INT_MAX");
    await settled(page);
    await expect(page.getByText("3 tests, 1 failing")).toBeVisible();
  });
}

test("a column is renamed and removed, and undoing a removal keeps later edits", async ({ page }) => {
  const tests = "years,zone,extra,expected\n30,'a',1,2.5\n70,'b',2,2";
  await open(page, { source: TICKET, entry: "price", tests, view: { figure: "Tests" } }, "refused");
  await field(page, "Heading of the column years").fill("Age");
  await page.keyboard.press("Enter");
  await button(page, "Remove the column extra").click();
  await expect(page.getByText("2 tests, none failing")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Remove t1").click();
  await field(page, "Expected, row 1").fill("9");
  await button(page, "Undo").click();
  await expect(field(page, "age, row 1")).toHaveValue("30");
  await expect(field(page, "Expected, row 2")).toHaveValue("9");

  await page.getByLabel("Failing only").check();
  await field(page, "Expected, row 2").fill("2");
  await expect(page.getByText("2 tests, none failing")).toBeVisible();
  await expect(field(page, "Expected, row 2")).toBeFocused();
});

test("where only white space differs, the page shows it and offers the switch", async ({ page }) => {
  await open(page, { source: TOTAL, tests: JSON.stringify([{ stdin: "0", expect: { stdout: "Total:  0\n" } }]) });
  await expect(page.locator('[data-output="Expected"]')).toContainText("Total:··0");
  await button(page, "Compare the output by words").click();
  await expect(findings(page)).not.toContainText("Fails");
});

test("the entry is chosen from the pasted program, which inherits nothing", async ({ page }) => {
  const contracted = (name, body) => `  //@ ensures \\result >= a;\n  static int ${name}(int a, int b) { return ${body}; }\n`;
  await open(page);
  await setProgram(page, `class Two {\n${contracted("same", "a")}${contracted("less", "a < b ? a : b")}}`);
  const entry = page.getByRole("combobox", { name: "Entry" });
  await expect(entry.locator("option")).toHaveText([/automatic/, "same", "less"]);
  await entry.selectOption("less");
  await field(page, "Input").fill("a = 2, b = 1");

  await setProgram(page, TOTAL);
  await expect(field(page, "Input")).toHaveValue("");
  await expect(field(page, "What does it read?")).toBeVisible();
  await setProgram(page, "def total(xs):\n    return sum(xs)\n");
  await expect(page.locator(".problems")).toContainText("This looks like Python");

  await openExample(page, "LinkedList.c");
  await field(page, "Expected machine").fill("Empty --add--> Filled");
  await setProgram(page, TICKET);
  await expect(field(page, "Expected machine")).toHaveValue("");
});

test("every suspect has a mark, whichever card is open", async ({ page }) => {
  await open(page);
  await openExample(page, "SquareRoot.java");
  expect(await marked(page, "suspect")).toContain(13);
  await expect(page.locator(".code-span.is-mcs")).toHaveCount(0);
});

test("a double click adds one test", async ({ page }) => {
  await open(page, { source: "int f(int n) { return 1 / n; }", technique: { name: "check" } });
  await button(page, "Add as a test").dblclick();
  await turnTo(page, "Run");
  await button(page, "Tests").click();
  await expect(page.getByText("1 test, 1 failing")).toBeVisible();
});
