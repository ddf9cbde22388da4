// Supporting files: their tabs, the ways in, and that none is lost.

import {
  button,
  choose,
  editor,
  example,
  expect,
  expectAccessible,
  expectMarked,
  expectNoSidewaysScroll,
  findings,
  open,
  openExample,
  setProgram,
  settled,
  shareLink,
  test,
} from "./helpers.ts";

const NODE = { name: "Node.java", source: "class Node { int value; }" };
const TWICE = { name: "Twice.java", source: "class Twice { static int twice(int n) { return n + n; } }" };
const PROJECT = { source: example("AbsMinus.java"), file_name: "AbsMinus.java", supporting: [NODE, TWICE] };

const tabs = (page) => page.getByRole("navigation", { name: "Files" }).getByRole("button");
const fileEditor = (page, name) => page.getByRole("textbox", { name, exact: true });

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const data = new DataTransfer();
    for (const [name, text] of entries) data.items.add(new File([text], name));
    return data;
  }, Object.entries(files));
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

test("a file is added by the keyboard, and is kept in the link and the draft", async ({ page, context, stranger }) => {
  await open(page);
  await expect(tabs(page)).toHaveCount(0);
  await button(page, "Add a file").press("Enter");
  for (const [name, objection] of [["Node", "ending"], ["lib/Node.java", "folder"], ["AbsMinus.java", "Another file"]]) {
    await fileEditor(page, "Name").fill(name);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText(objection);
  }
  await fileEditor(page, "Name").fill(NODE.name);
  await page.keyboard.press("Enter");
  await expect(button(page, "Add a file")).toBeFocused();
  await fileEditor(page, NODE.name).fill(NODE.source);
  await settled(page);

  const later = await context.newPage();
  await open(later);
  for (const other of [later, await stranger(await shareLink(page))]) {
    await expect(tabs(other)).toHaveText(["AbsMinus.java", NODE.name]);
    await button(other, NODE.name).click();
    await expect(fileEditor(other, NODE.name)).toHaveText(NODE.source);
  }
});

test("findings are marked only in the program, and a click on one returns there", async ({ page }) => {
  await open(page, PROJECT);
  await expectMarked(page, "deviation", [10]);
  for (const finding of [findings(page).locator("button.spot"), page.locator("svg[data-graph] [data-line]")]) {
    await button(page, NODE.name).click();
    await finding.first().hover();
    await expect(editor(page)).toBeHidden();
    await expect(page.locator(".program-pane :is([data-marked-line], .code-pointed):visible")).toHaveCount(0);
    await finding.first().click();
    await expect(editor(page)).toBeVisible();
  }
});

test("each editor undoes only its own typing, after a visit to another", async ({ page }) => {
  await open(page, PROJECT);
  await button(page, NODE.name).click();
  await fileEditor(page, NODE.name).pressSequentially(" ");
  await page.keyboard.insertText("/* mine */");
  await button(page, TWICE.name).click();
  await fileEditor(page, TWICE.name).press("ControlOrMeta+z");
  await expect(fileEditor(page, TWICE.name)).toHaveText(TWICE.source);
  await button(page, NODE.name).click();
  await expect(fileEditor(page, NODE.name)).toContainText("mine");
  await fileEditor(page, NODE.name).press("ControlOrMeta+z");
  await expect(fileEditor(page, NODE.name)).toHaveText(NODE.source);
});

test("a problem in a file is marked and fixed there", async ({ page }) => {
  // The worker is stood in for while the file has its slip, so that the page is tested apart from the engine's words.
  await page.addInitScript(() => {
    const range = { line: 1, column: 1, end_line: 1, end_column: 6 };
    const fix = { label: "write class", edits: [{ range, text: "class" }] };
    const problem = { severity: "error", field: { supporting: 1 }, message: "A slip.", range, help: null, fix };
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (job) {
      if (typeof job !== "string" || !job.includes("klass")) return post.call(this, job);
      const data = JSON.stringify({ Done: { id: JSON.parse(job).id, answer: { Err: [problem] } } });
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
    };
  });
  await open(page, { ...PROJECT, supporting: [NODE, { ...TWICE, source: TWICE.source.replace("class", "klass") }] }, "refused");
  const marks = page.locator(".program-pane .code-span.is-error:visible");
  await expect(button(page, TWICE.name)).toHaveAttribute("title", /has an error/);
  await expect(marks).toHaveCount(0);
  await button(page, "Twice.java, line 1: A slip.").click();
  await expect(marks).toHaveText("klass");
  await expectAccessible(page);
  await button(page, "Fix: write class").click();
  await expect(fileEditor(page, TWICE.name)).toHaveText(TWICE.source);
  await settled(page);
});

test("a header and a C file are compiled with the program, and an error in one is shown there", async ({ page }) => {
  const library = '#include "twice.h"\nint twice(int n) { return n + n; }';
  await open(page, {
    file_name: "main.c",
    source: '#include "twice.h"\nint main(void) {\n  int half = 3;\n  assert(twice(half) == 8);\n}',
    supporting: [
      { name: "twice.h", source: "int twice(int n);" },
      { name: "twice.c", source: library },
    ],
  });
  await expectMarked(page, "mcs", [3]);

  await button(page, "twice.c").click();
  await fileEditor(page, "twice.c").press("ControlOrMeta+a");
  await page.keyboard.insertText(library.replace("n + n", "n + m"));
  await settled(page, "refused");
  await button(page, "main.c").click();
  await expect(button(page, "twice.c")).toHaveAttribute("title", /has an error/);
  await page.getByRole("button", { name: "twice.c, line 2:" }).click();
  await expect(page.locator(".program-pane .code-span.is-error:visible")).toHaveText("m");
});

test("a file is renamed, removed and brought back, and its name stays text", async ({ page }) => {
  const name = "<img src=x>.java";
  await open(page, PROJECT);
  await button(page, NODE.name).click();
  await choose(page, "This file", "Rename…");
  await expect(fileEditor(page, "Name")).toHaveValue(NODE.name);
  await fileEditor(page, "Name").fill(name);
  await button(page, "Rename").click();
  await choose(page, "This file", "Remove");
  await expect(tabs(page)).toHaveText(["AbsMinus.java", TWICE.name]);
  await expect(tabs(page).first()).toBeFocused();
  await expect(page.getByText(`Removed ${name}.`)).toBeVisible();
  await button(page, "Undo").click();
  await expect(tabs(page)).toHaveText(["AbsMinus.java", name, TWICE.name]);
  await expect(fileEditor(page, name)).toHaveText(NODE.source);
});

test("a file changes places with the program, which gets a name if it had none", async ({ page }) => {
  await open(page, { ...PROJECT, file_name: "", entry: "absMinus" });
  await button(page, TWICE.name).click();
  await choose(page, "This file", "Make this the program");
  await expect(tabs(page)).toHaveText([TWICE.name, NODE.name, "Program.java"]);
  await expect(editor(page)).toHaveText(TWICE.source);
  await settled(page);
  await button(page, "Program.java").click();
  await expect(fileEditor(page, "Program.java")).toContainText("class AbsMinus");
  await button(page, "Undo").click();
  await expect(tabs(page)).toHaveText(["Program", NODE.name, TWICE.name]);
  await expectMarked(page, "deviation", [10]);
});

test("files that are dropped together make one program, which a header joins", async ({ page }) => {
  await open(page);
  await drop(page, { "a.c": "int one(void) { return 1; }", "a.h": "int one(void);", "b.c": "int main(void) { return 0; }" });
  await expect(tabs(page)).toHaveText(["b.c", "a.c", "a.h"]);
  await expect(page.getByText("Opened b.c, with a.c and a.h.")).toBeVisible();
  await drop(page, { "c.h": "#define N 3" });
  await expect(tabs(page)).toHaveText(["b.c", "a.c", "a.h", "c.h"]);
  await drop(page, { "a.h": "int two(void);" });
  await expect(fileEditor(page, "a.h")).toHaveText("int two(void);");
  await button(page, "Undo").click();
  await expect(fileEditor(page, "a.h")).toHaveText("int one(void);");
  await drop(page, { "alone.c": "int main(void) { return 1; }" });
  await expect(page.getByRole("heading", { name: "alone.c" })).toBeVisible();
});

test("files from disk join the program, unless one has its name", async ({ page }) => {
  const pick = async ({ name, source }) => {
    await button(page, "Add a file").click();
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose from disk…").click()]);
    await picker.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(`\ufeff${source}`, "utf16le") });
  };
  await open(page);
  await pick(NODE);
  await expect(fileEditor(page, NODE.name)).toHaveText(NODE.source);
  await pick({ ...NODE, name: "AbsMinus.java" });
  await expect(page.getByRole("alert")).toContainText("is the name of the program");
  await expect(tabs(page)).toHaveText(["AbsMinus.java", NODE.name]);
});

test("an example or a pasted program leaves the files behind, until Undo", async ({ page }) => {
  await open(page, PROJECT);
  for (const leave of [() => openExample(page, "Middle.c"), () => setProgram(page, "int half(int n) { return n / 2; }")]) {
    await leave();
    await expect(tabs(page)).toHaveCount(0);
    await button(page, "Undo").click();
    await expect(tabs(page)).toHaveCount(3);
  }
});

test("a student reads an exercise's files, and cannot change them", async ({ page }) => {
  await open(page, { ...PROJECT, technique: { name: "exercise", questions: [{ ask: "input" }] } });
  await button(page, NODE.name).click();
  await fileEditor(page, NODE.name).press("x");
  await drop(page, { "a.h": "" });
  await expect(page.getByRole("alert")).toContainText("keeps the files");
  await expect(fileEditor(page, NODE.name)).toHaveText(NODE.source);
  await expect(tabs(page)).toHaveCount(3);
});

for (const [colorScheme, width] of [["light", 1024], ["dark", 390]] as const) {
  test(`the tabs and their dialog are accessible and fit, ${width} wide in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await open(page, { ...PROJECT, supporting: [NODE, { ...TWICE, name: `${"Long".repeat(30)}.java` }] });
    await button(page, NODE.name).click();
    await button(page, "This file").click();
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
    await button(page, "Rename…").click();
    await expectAccessible(page);
  });
}

test("a test of main leads to a fault in another file, once that is the program", async ({ page }) => {
  const twice = { name: "twice.c", source: "int twice(int x) {\n    int y = x + 2;\n    return y;\n}\n" };
  const source = 'int twice(int x);\nint main(void) { printf("%d", twice(3)); }\n';
  const tests = JSON.stringify([{ stdin: "", expect: { stdout: "6" } }]);
  await open(page, { source, file_name: "main.c", supporting: [twice], tests });
  await expect(findings(page)).toContainText("No line of twice.c is blamed");
  await button(page, twice.name).click();
  await choose(page, "This file", "Make this the program");
  await expect(findings(page)).toContainText("Had line 2 set y to 6 and not 5");
  await button(page, "Step through").click();
  await button(page, "Last step").click();
  await expect(page.getByText("The run fails: it prints")).toBeVisible();
});

test("a class that is dropped with its JUnit tests gets the failing ones by name, and the faulty line", async ({ page }) => {
  const stack = `import java.util.*;
public class Stack {
  private final List<String> items = new ArrayList<>();
  public void push(String item) { items.add(item); }
  public String pop() {
    return items.get(items.size() - 1);
  }
  public int size() { return items.size(); }
  public String peek() { return items.get(items.size() - 1); }
}
`;
  const tests = `import org.junit.*;
import static org.junit.Assert.*;
public class StackTest {
  Stack stack = new Stack();
  @Test public void startsEmpty() { assertEquals(0, stack.size()); }
  @Test public void peekKeeps() { stack.push("a"); stack.peek(); assertEquals(1, stack.size()); }
  @Test public void popTakesAway() { stack.push("a"); assertEquals("a", stack.pop()); assertEquals(0, stack.size()); }
}
`;
  await open(page);
  await drop(page, { "StackTest.java": tests, "Stack.java": stack });
  await expect(tabs(page)).toHaveText(["Stack.java", "StackTest.java"]);
  await expect(page.getByText("Fails test “popTakesAway”").first()).toBeVisible();
  await expect(page.getByText("items.remove(items.size() - 1)").first()).toBeVisible();
  await button(page, "Tests").click();
  await expect(page.getByRole("status").filter({ hasText: "3 tests, 1 failing" })).toBeVisible();
  await expect(page.getByRole("row").filter({ hasText: "popTakesAway" })).toContainText("expected:<0> but was:<1>");
  await button(page, "Step through").click();
  await expect(page.locator(".stepper")).toContainText("Called from line 4 of StackTest.java");
  await button(page, "Last step").click();
  await button(page, "Previous step").click();
  await expect(page.locator(".stepper")).toContainText("Called from line 7 of StackTest.java");
});
