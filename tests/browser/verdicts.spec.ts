// A verdict says which functions it is about, and what it does not cover.

import { button, expect, expectAccessible, findings, open, setProgram, settled, test } from "./helpers.ts";

const TWO = String.raw`class Two {
    //@ ensures \result >= a && \result >= b;
    static int max(int a, int b) { return a > b ? a : b; }
    //@ ensures \result <= a && \result <= b;
    static int min(int a, int b) { return a > b ? a : b; }
}`;

const next = (requires) => `//@ requires ${requires};\n//@ ensures \\result > x;\nint next(int x) { return x + 1; }`;
const checking = (source) => ({ source, file_name: "Next.java", technique: { name: "check" } });
const heading = (page) => findings(page).locator(".verdict h3");

test("only a proof of a specification is green", async ({ page }) => {
  for (const [source, text, mark] of [
    [next("x < 100"), "Proved for every input", "pass"],
    [next("true"), "Fails only by overflow", "warning"],
    [next("x > 1 && x < 1"), "No input was found to meet the precondition", "warning"],
    ["int half(int x) { return x / 2; }", "No specification to check", "warning"],
  ]) {
    await open(page, checking(source));
    await expect(heading(page)).toContainText(text);
    await expect(heading(page).locator(`.is-${mark}`)).toBeVisible();
    await expect(findings(page).getByRole("list", { name: "Caveats" })).toHaveCount(mark === "pass" ? 0 : 1);
  }
});

test("every function is listed, and the figure and a new test are of the one that fails", async ({ page }) => {
  await open(page, { source: TWO, file_name: "Two.java", technique: { name: "check" } });
  const rows = findings(page).getByRole("list", { name: "Functions checked" }).getByRole("listitem");
  await expect(rows).toContainText(["max, line 3: Proved for every input.", "min, line 5: Fails"]);
  await expect(page.getByText(/^min\(a/).first()).toBeAttached();
  await expectAccessible(page);
  await button(page, "Add as a test").click();
  await expect(findings(page)).toContainText("Fails test");
  await settled(page);
});

test("a test that nothing judges does not pass", async ({ page }) => {
  const source = "int half(int x) { return x / 2; }";
  await open(page, { source, file_name: "half.c", tests: "x\n1\n2", view: { figure: "Tests" } });
  await expect(page.locator(".suite-outcome")).toContainText(["not judged", "not judged"]);
  await expect(heading(page)).toContainText("No specification to check");
});

test("a repair is shown with its caveats, in room enough to read", async ({ page }) => {
  const source = next("true").replace("x + 1", "x - 1");
  await open(page, { ...checking(source), technique: { name: "repair" } });
  const repair = findings(page).locator(".repair").first();
  await expect(repair.getByRole("list", { name: "Caveats" })).toContainText("one of them fails");
  expect((await repair.getByText("Passes on the failing input").boundingBox()).width).toBeGreaterThan(200);
});

test("every line of a contract looks live, and a plain comment after it does not", async ({ page }) => {
  const source = "/*@ behavior any:\n      assigns \\nothing;\n*/\n/* plain\n   words */\nvoid f(void) {}";
  await open(page, { source, file_name: "f.c" });
  await expect(page.locator(".code-comment")).toHaveText(["/* plain", "words */"]);
});

test("a program whose entry is unclear lets it be named", async ({ page }) => {
  await open(page);
  await setProgram(page, "int inc(int x) { return x + 1; }\nint dec(int x) { return x - 1; }");
  await expect(page.getByText("Choose the function to run").first()).toBeVisible();
  await button(page, "dec").click();
  await expect(findings(page)).toContainText("dec");
});
