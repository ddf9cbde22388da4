// Whatever goes wrong, the page says so and stays usable.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { button, editor, example, expect, expectMarked, findings, open, setProgram, settled, test } from "./helpers.ts";
import { DIST } from "./server.ts";

const ABS_MINUS = example("AbsMinus.java");

async function expectUsable(page) {
  await setProgram(page, ABS_MINUS);
  await settled(page);
  await expectMarked(page, "mcs", [7, 9]);
}

test("a syntax error is underlined in place, and the old findings fade", async ({ page }) => {
  await open(page);
  await setProgram(page, ABS_MINUS.replace("int k = 0;", "int k = ;"));
  await settled(page, "refused");
  await expect(page.locator(".problem")).toContainText("Line 7");
  await expect(page.locator(".cm-line:has(.code-span.is-error)")).toContainText("int k =");
  await expect(findings(page)).toHaveClass(/stale/);
  await expectUsable(page);
  await expect(findings(page)).not.toHaveClass(/stale/);
});

test("one click cures what was pasted from a slide", async ({ page }) => {
  await open(page, { source: ABS_MINUS.replace("int k = 0", "int\u00a0k\u00a0= 0") }, "refused");
  await page.getByRole("button", { name: /^Fix/ }).click();
  await settled(page);
  await expectMarked(page, "deviation", [10]);
});

test("an endless loop is a finding", async ({ page }) => {
  const source = "int count(int n) {\n  int i = 0;\n  while (i != n)\n    i = i * 2;\n  return i;\n}\n";
  await open(page, { source, input: "n = 3" });
  await expect(findings(page)).toContainText("The program fails");
  await expectMarked(page, "deviation", [3]);
  await page.getByRole("textbox", { name: "Input", exact: true }).fill("");
  await expectUsable(page);
});

test("Stop ends long work", async ({ page }) => {
  // To find the failure is to factor a product of two 31-bit primes.
  const source = "void f(int a, int b) {\n  assert((long) a * b != 2147483647L * 1500450271L);\n}\n";
  await open(page, { source, language: "java", timeout: 600 }, "working");
  await button(page, "Stop").click();
  await settled(page, "stopped");
  await expect(button(page, "Analyse again")).toBeVisible();
  await expectUsable(page);
});

test("a worker that dies is replaced, with a message", async ({ page }) => {
  await open(page);
  await expect(page.locator("svg[data-graph] [data-line]").first()).toBeVisible();
  // Garbles the next job, which the worker treats as it does a panic.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function () {
      Worker.prototype.postMessage = post;
      post.call(this, "not a job");
    };
  });
  await page.getByRole("spinbutton", { name: "Deviations" }).fill("2");
  await settled(page, "crashed");
  await expect(page.locator(".setback")).toContainText("The engine stopped");
  await button(page, "Analyse again").click();
  await settled(page);
});

test("an engine that cannot be loaded is reported, and tried again on request", async ({ page, context }) => {
  await context.route("**/worker_bg.wasm", (route) => route.abort());
  await open(page, undefined, "crashed");
  await expect(page.locator(".setback")).toContainText("could not be loaded");
  await button(page, "Hide the findings").click();
  await expect(page.locator('[data-tab="Findings"] .is-error')).toBeVisible();
  await button(page, "Findings").click();
  await context.unrouteAll();
  await button(page, "Analyse again").click();
  await settled(page);
});

test("markup in a program, a name or a link shows as text", async ({ page }) => {
  const markup = "<img src=x id=injected>";
  const source = `class A {\n  int f(int i) {\n    System.out.println("${markup}");\n    return i;\n  }\n}\n`;
  const tests = JSON.stringify([{ name: markup, input: { i: 1 }, expect: { result: 2 } }]);
  await open(page, { source, tests, test: markup, file_name: `${markup}.java`, view: { figure: "Tests" } });
  await expect(page.getByRole("heading", { name: `${markup}.java` })).toBeVisible();
  await expect(editor(page)).toContainText(markup);
  await expect(page.locator(".settings")).toContainText(markup);
  await expect(page.getByRole("textbox", { name: "Name, row 1" })).toHaveValue(markup);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("the security policy stops inline scripts", async ({ page, offences }) => {
  await open(page);
  await page.evaluate(() => {
    document.head.appendChild(document.createElement("script")).textContent = "document.title = 'ran'";
  });
  await expect(page).toHaveTitle("Faultline");
  await expect.poll(() => offences).toEqual([expect.stringContaining("script-src")]);
  offences.length = 0;
});

test("opened from a file, the page says what to do", async ({ page }) => {
  await page.goto(pathToFileURL(join(DIST, "index.html")).href);
  await expect(page.getByText("Serve its folder instead")).toBeVisible();
});

test("without WebAssembly, the page says what to do", async ({ page }) => {
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto("./");
  await expect(page.getByText("needs WebAssembly")).toBeVisible();
});
