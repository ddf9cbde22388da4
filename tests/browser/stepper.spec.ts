import { button, example, expect, expectAccessible, open, test, turnTo } from "./helpers.ts";

const stepper = (page) => page.getByRole("region", { name: "Steps of the run" });
const current = (page) => page.locator("svg[data-graph] [data-current]");
const variable = (page, name) => stepper(page).locator(`[data-variable="${name}"]`);
const run = (page, label) => stepper(page).getByRole("combobox", { name: label });

async function begin(page) {
  await button(page, "Step through").click();
  await expect(stepper(page)).toContainText("1 of");
  await expect(current(page)).toHaveCount(1);
}

test("the failing run of AbsMinus and then the deviated one, both ways, with their values", async ({ page }) => {
  await open(page);
  await begin(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(variable(page, "k")).toHaveText("k = 2 (was 0)");
  await expect(current(page)).toHaveAttribute("data-line", "9");

  await page.keyboard.press("End");
  await expect(stepper(page)).toContainText("The run fails");
  await expect(run(page, "Run").locator(":checked")).toHaveText("The failing run");

  await run(page, "Run").selectOption("With line 10 deviated");
  await button(page, "Go to the deviation").click();
  await expect(stepper(page)).toContainText("is false, but is deviated to true");
  await expectAccessible(page);
  await page.keyboard.press("End");
  await expect(stepper(page)).toContainText("The run passes.");
  await expect(variable(page, "result")).toHaveText("result = 1");

  await page.keyboard.press("Home");
  await expect(variable(page, "result")).toHaveText("result = ?");
  await button(page, "Step through").click();
  await expect(run(page, "Run").locator(":checked")).toHaveText("The failing run");
  await page.keyboard.press("Escape");
  await expect(stepper(page)).toHaveCount(0);
  await expect(current(page)).toHaveCount(0);
});

test("a step into a folded iteration opens it", async ({ page }) => {
  const source = example("SquareRoot.java").replace("val = 50", "val = 5000");
  await open(page, { file_name: "SquareRoot.java", source, technique: { name: "locate", deviations: 1, mcs_size: 1 } });
  await begin(page);
  await stepper(page).getByRole("slider").fill(String(4 + 3 * 49 + 2));
  await expect(variable(page, "i")).toHaveText("i = 51 (was 50)");
  await expect(current(page)).toHaveAttribute("data-at", "11:50");
  await expect(current(page)).toBeInViewport();
});

const factorial = {
  file_name: "fact.c",
  entry: "f",
  source: `int fact(int n) {
  if (n < 2) return n;
  return n * fact(n - 1);
}
int f(int n) {
  int a[100] = {0};
  printf("n is %d", n);
  for (int i = 0; i < n; i++) a[50 + i] = 7;
  return fact(n);
}`,
  tests: "name, n, expected\nzero, 0, 1\nthree, 3, 6",
};

test("a passing test beside the failing run, with the step where they part", async ({ page }) => {
  await open(page, factorial);
  await button(page, "Tests").click();
  await button(page, "Step through three").click();
  await expect(run(page, "Run").locator(":checked")).toHaveText("Test three: no failure");
  await button(page, "Graph").click();
  await expect(page.getByRole("list", { name: "Legend" })).toHaveText("path of the run");
  await run(page, "Beside").selectOption("Test zero: fails");
  await button(page, "Go there").click();
  await expect(stepper(page).locator(".stepper-statement")).toContainText([/i < n\s*is true/, /i < n\s*is false/]);
  await expect(variable(page, "n")).toHaveClass([/differs/, /differs/]);
  await button(page, "Last step").click();
  await expect(stepper(page).locator(".stepper-statement")).toContainText(["The run passes", "The run fails"]);
  await expectAccessible(page);
});

test("a run from Run shows every frame, its output, and a long array folded", async ({ page }) => {
  await open(page, { ...factorial, tests: "", input: "n = 3" });
  await turnTo(page, "Run");
  await button(page, "Step through").click();
  await expect(stepper(page)).toContainText("1 of");
  const stepTo = async (locator) => {
    await expect(async () => {
      if (!(await locator.count())) await page.keyboard.press("PageDown");
      await expect(locator).toHaveCount(1, { timeout: 150 });
    }).toPass({ intervals: [0] });
  };
  await stepTo(stepper(page).getByText("now a[51] = 7"));
  await expect(variable(page, "i")).toBeInViewport();
  await expect(stepper(page).locator("samp")).toHaveText("n is 3");
  await variable(page, "a").getByRole("button").click();
  await expect(variable(page, "a")).toContainText("52 more");
  await stepTo(stepper(page).locator("[data-caller]").nth(2));
  await expect(stepper(page).locator("[data-caller]")).toContainText([/fact, at line 3n = 2/, /fact, at line 3n = 3/, /f, at line 9/]);
});

test("the graph keeps still while a run is stepped", async ({ page }) => {
  await open(page, { file_name: "Minimum.java", source: example("Minimum.java"), input: "tab = [3, 2, 1, 0]" });
  await begin(page);
  await expect(page.locator('[data-state~="deviated"]')).toHaveCount(0);
  const drawings = new Set();
  for (let step = 2; step <= 12; step++) {
    await page.keyboard.press("PageDown");
    await expect(stepper(page)).toContainText(`${step} of`);
    await expect(current(page)).toBeInViewport();
    drawings.add(await page.locator("svg[data-graph]").getAttribute("viewBox"));
  }
  expect(drawings.size).toBe(1);
});
