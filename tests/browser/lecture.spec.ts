// A reveal gives nothing away early, and a clicker keeps working whatever the lecturer clicks.

import { button, example, expect, expectAccessible, expectMarked, findings, open, settled, test } from "./helpers.ts";

const node = (page, at) => page.locator(`svg[data-graph] [data-at="${at}"]`);
const expectStep = (page, step) => expect(findings(page)).toContainText(`Step ${step} of`);

async function reveal(page, steps) {
  await button(page, "Reveal step by step").click();
  await expectStep(page, 0);
  for (let step = 0; step < steps; step++) await page.keyboard.press("PageDown");
  await expectStep(page, steps);
}

test("a click on a condition tries it, and the reveal goes on from where it was", async ({ page }) => {
  await open(page);
  await reveal(page, 1);
  await node(page, 10).click();
  await expect(page.locator("[data-guess]")).toHaveText(/You deviated line 10\s*corrects/);
  await expect(node(page, 10)).toHaveAttribute("data-state", /deviated/);
  await expectStep(page, 1);
  await expect(page.locator('[data-state~="mcs"], .path')).toHaveCount(0);
  await expectAccessible(page);
  await page.keyboard.press("ArrowRight");
  await expectStep(page, 2);
  await expect(page.locator("[data-guess]")).toHaveCount(0);
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("PageDown");
  await expectStep(page, 4);
  await expect(node(page, 8)).not.toHaveAttribute("data-state", /deviated/);
  await node(page, 10).click();
  await expect(node(page, 10)).not.toHaveAttribute("data-state", /deviated/);
  await button(page, "Show all").click();
  await expect(page.locator(".path.chosen")).toContainText("Had line 10");
});

test("trusting a line leaves the keys with the clicker", async ({ page }) => {
  await open(page);
  await reveal(page, 1);
  await page.locator(".cm-lineNumbers").getByText("14", { exact: true }).click();
  await expectMarked(page, "trusted", [14]);
  await page.keyboard.press("PageDown");
  await page.keyboard.press("ArrowRight");
  await expectStep(page, 3);
});

test("the stepper, the table and the pipeline show nothing that is still hidden", async ({ page }) => {
  await open(page);
  await button(page, "Step through").click();
  await reveal(page, 1);
  await expect(page.locator(".stepper")).toHaveCount(0);
  await button(page, "Table").click();
  await expect(page.locator(".paper-table")).toHaveCount(0);
  await button(page, "Pipeline").click();
  await expect(page.locator(".pipeline")).toContainText("They appear once");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".pipeline")).not.toContainText("They appear once");
});

test("a lesson has the only Next button, shows the graph that it speaks of, and keeps its keys", async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 768 });
  await page.goto("./?learn=minimum");
  await settled(page);
  const lesson = page.getByRole("region", { name: "Lesson" });
  await button(page, "Show the answer").click();
  await expect(lesson).toContainText("The graph shows");
  await expect(findings(page)).toContainText("Fails for");
  await expect(page.getByText(/Step \d+ of/)).toHaveCount(1);
  await expect(button(page, "Next")).toHaveCount(0);
  await node(page, 7).click();
  await page.keyboard.press("ArrowRight");
  await expect(lesson).toContainText("Step 2 of");
});

test("a long reveal is summed up, ends on what corrects, and has words when the figure fills the window", async ({ page }) => {
  await open(page, { file_name: "Sum.java", source: example("Sum.java"), input: "n = 30", technique: { name: "locate", mcs_size: 1 } });
  await reveal(page, 7);
  await expect(page.locator(".lecture > li").last()).toHaveText(/And \d+ more correction sets, on lines/);
  await page.keyboard.press("f");
  await page.keyboard.press("End");
  const caption = page.getByRole("region", { name: "The latest finding" });
  await expect(caption).toContainText("Deviating line 8 corrects the run.");
  expect(Number((await caption.textContent()).match(/Step (\d+) of \1/)[1])).toBeLessThan(40);
  await expect(page.locator('[data-state~="deviated"]')).toHaveAttribute("data-at", "8:31");
  await expectAccessible(page);
});
