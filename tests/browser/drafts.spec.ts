// Nothing typed is lost: drafts, undoing, and files.

import { button, choose, editor, example, expect, expectMarked, open, openExample, saved, setProgram, test } from "./helpers.ts";

const ABS_MINUS = example("AbsMinus.java");
const signed = (name) => `// by ${name}\n${ABS_MINUS}`;

test("drafts survive a reload and two open tabs", async ({ page, context }) => {
  await open(page);
  await setProgram(page, signed("the first tab"));
  const second = await context.newPage();
  await open(second);
  await expect(editor(second)).toContainText("the first tab");
  await setProgram(second, signed("the second tab"));
  await page.reload();
  await second.reload();
  await expect(editor(page)).toContainText("the first tab");
  await expect(editor(second)).toContainText("the second tab");

  await page.close();
  await choose(second, "File", "Drafts");
  await second.getByRole("button", { name: "the first tab" }).click();
  await expect(editor(second)).toContainText("the first tab");
});

test("choosing an example can be undone", async ({ page }) => {
  await open(page);
  await setProgram(page, signed("me"));
  await openExample(page, "Minimum.java");
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText("by me");
  await page.goForward();
  await expect(editor(page)).toContainText("class Minimum");
});

const stores = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  blocked: () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  },
};

for (const [state, script] of Object.entries(stores)) {
  test(`a ${state} store gives a notice, and Undo still works`, async ({ page }) => {
    await page.addInitScript(script);
    await open(page);
    await setProgram(page, signed("me"));
    await expect(page.getByRole("alert")).toContainText("full or blocked");
    await expectMarked(page, "deviation", [11]);
    await openExample(page, "Minimum.java");
    await button(page, "Undo").click();
    await expect(editor(page)).toContainText("by me");
  });
}

test("a file opens in any common encoding, and saves as it reads", async ({ page }) => {
  await open(page);
  const text = signed("Zoé");
  const windows = text.replaceAll("\n", "\r\n");
  const encodings = {
    Utf8: Buffer.from(`\ufeff${windows}`),
    Utf16: Buffer.from(`\ufeff${windows}`, "utf16le"),
    Utf16Big: Buffer.from(`\ufeff${windows}`, "utf16le").swap16(),
    Latin1: Buffer.from(windows, "latin1"),
  };
  for (const [encoding, buffer] of Object.entries(encodings)) {
    const name = `${encoding}.java`;
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "File", "Open…")]);
    await picker.setFiles({ name, mimeType: "text/plain", buffer });
    await expect(page.getByRole("heading", { name })).toBeVisible();
    expect(await saved(page, () => choose(page, "File", "Save the program"))).toEqual({ name, text });
  }
});

test("a program, its tests and a saved analysis open by a drop", async ({ page }) => {
  const drop = async (name, text) => {
    const dataTransfer = await page.evaluateHandle((file) => {
      const data = new DataTransfer();
      data.items.add(new File([file.text], file.name));
      return data;
    }, { name, text });
    await editor(page).dispatchEvent("drop", { dataTransfer });
  };
  await open(page);
  const analysis = await saved(page, () => choose(page, "File", "Save the whole analysis"));
  await drop("twice.c", "int twice(int n) { return n + 2; }");
  await expect(editor(page)).toHaveText("int twice(int n) { return n + 2; }");
  await drop("twice.csv", "n;expected\n2;4\n3;6\n");
  await expect(page.getByText("2 tests, 1 failing")).toBeVisible();
  await drop("Twice.class", "\u00ca\u00fe\0\0\0");
  await expect(page.getByRole("alert")).toContainText("not a text file");
  await drop(analysis.name, analysis.text);
  await expectMarked(page, "deviation", [10]);
});
