// Test oracles: verdicts, the kill matrix, survivors and the order by power.

import { button, example, expect, expectAccessible, expectMarked, expectNoSidewaysScroll, findings, open, openExample, settled, shareLink, test } from "./helpers.ts";

const alarm = { source: example("Alarm.java"), file_name: "Alarm.java", technique: { name: "oracles", oracles: ["expected result"] } };
const oracle = (page, text) => page.locator(".oracle").filter({ has: page.getByRole("button", { name: text }) });

test("a typed oracle is judged and ranked, and a mistake in it is named", async ({ page }) => {
  await open(page);
  await openExample(page, "Distance.java");
  await expect(oracle(page, "\\result >= 0")).toContainText("Sound? No. It passes a wrong run");
  await expect(oracle(page, "\\result > 0")).toContainText("Neither sound nor complete");
  await expect(page.locator(".kills tbody tr")).toHaveCount(20);
  await expectAccessible(page);

  const field = page.getByRole("textbox", { name: "Oracles to compare" });
  await field.fill("\\result >= 0\n\\result > 0\n\\result >= j - i");
  await expect(oracle(page, "\\result >= j - i")).toContainText("Complete, not sound");
  await button(page, "Power").click();
  const graph = page.locator("svg[data-graph]");
  await expect(graph).toContainText("\\result >= j - i");
  await expect(graph).not.toContainText("\\result > 0");
  await expect(page.getByRole("group", { name: "How the oracles compare" })).toContainText("incomparable");
  await expectAccessible(page);

  await field.fill("\\result >= k");
  await expect(page.locator("main")).toContainText("In the oracle \\result >= k");
});

test("a survivor says why, a link restores it, and its input kills it", async ({ page, stranger }) => {
  await open(page, alarm);
  const survivor = (where) => where.locator(".survivor").filter({ hasText: "heat + 1 → heat - 1" });
  await survivor(page).getByRole("button").click();
  await expect(survivor(page)).toContainText("risk takes other values, but the outputs stay the same");
  await expectMarked(page, "deviation", [5]);
  await expect(survivor(await stranger(await shareLink(page)))).toContainText("The oracle kills it for");

  await survivor(page).getByRole("button", { name: "Add as a test" }).click();
  await expect(findings(page)).toContainText("With 7 tests");
  await expect(survivor(page)).toHaveCount(0);
});

test("watching the suggested variable changes the ranking of the criteria", async ({ page }) => {
  await open(page, alarm);
  await button(page, "Criteria").click();
  await expect(page.locator(".criteria")).toContainText("Every oracle here ranks the criteria alike");
  await expect(page.locator(".oracle-list + .oracle-advice")).toContainText("Watching risk");
  await button(page, "Add this oracle").click();
  await expect(page.locator(".criteria")).toContainText("The ranking depends on the oracle");
  await settled(page);
  await expect(oracle(page, "watch \\result, risk")).toContainText("Complete? No.");
  await expectAccessible(page);
});

test("it fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, alarm);
  for (const name of ["Figure", "Power", "Criteria", "Findings"]) {
    await button(page, name).click();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  }
  await expect(oracle(page, "expected result")).toBeVisible();
});
