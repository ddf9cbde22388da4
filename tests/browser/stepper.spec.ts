import { button, example, expect, expectAccessible, open, test } from "./helpers.ts";

const stepper = (page) => page.getByRole("region", { name: "Steps of the run" });
const current = (page) => page.locator("svg[data-graph] [data-current]");
const variable = (page, name) => stepper(page).locator(`[data-variable="${name}"]`);

async function begin(page) {
  await button(page, "Step through").click();
  await expect(stepper(page)).toContainText("1 of");
  await expect(current(page)).toHaveCount(1);
}

test("the deviated run of AbsMinus, both ways, with its values", async ({ page }) => {
  await open(page);
  await begin(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(variable(page, "k")).toHaveText("k = 2 (was 0)");
  await expect(current(page)).toHaveAttribute("data-line", "9");

  await button(page, "Next step").click();
  await expect(stepper(page)).toContainText("is false, but is deviated to true");
  await expectAccessible(page);
  await page.keyboard.press("End");
  await expect(stepper(page)).toContainText("The run passes.");
  await expect(variable(page, "result")).toHaveText("result = 1");

  await page.keyboard.press("Home");
  await expect(variable(page, "result")).toHaveText("result = ?");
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
