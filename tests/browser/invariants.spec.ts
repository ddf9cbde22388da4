import { button, editor, expect, expectAccessible, expectNoSidewaysScroll, findings } from "./helpers.ts";
import { open, openExample, settled, shareLink, test } from "./helpers.ts";

const row = (page, text) =>
  findings(page)
    .locator(".invariant")
    .filter({ has: page.getByText(text, { exact: true }) });

const GUESS = "orig(r) == 0 ==> return == 0";
const TRUTH = "return >= orig(r)";

test("weak tests lead through a refutation to a proof, which a link shares", async ({ page, stranger }) => {
  await open(page);
  await openExample(page, "Toggle.c");
  await expect(row(page, GUESS)).toContainText("refuted by n = 1, r = 0");
  await expect(page.locator(".round").first().locator(".refuted", { hasText: GUESS })).toBeVisible();
  await expectAccessible(page);

  await row(page, GUESS).getByRole("button", { name: "Step through" }).click();
  await expect(page.locator(".stepper")).toBeVisible();

  await row(page, GUESS).getByRole("button", { name: "Add as a test" }).click();
  await expect(findings(page)).toContainText("11 passing tests");
  await expect(row(page, GUESS)).toHaveCount(0);

  await expect(row(page, TRUTH)).toContainText("proved: by induction");
  await row(page, TRUTH).getByRole("button", { name: "Insert" }).click();
  await expect(editor(page)).toContainText(String.raw`//@ ensures \result >= \old(r);`);
  await settled(page);

  const visitor = await stranger(await shareLink(page));
  await expect(row(visitor, TRUTH)).toHaveAttribute("data-verdict", "proved");
  await expect(row(visitor, TRUTH)).toContainText("In the program");
});

test("a typed claim is refuted, and LocFaults explains it", async ({ page }) => {
  await open(page);
  await openExample(page, "Toggle.c");
  await page.getByRole("textbox", { name: "Your claims" }).fill("return == orig(r)");
  const claim = findings(page).getByRole("group", { name: "Your claims" });
  await expect(claim).toContainText("refuted by n = 1, r = 0");
  await claim.getByRole("button", { name: "Locate" }).click();
  await expect(findings(page)).toContainText("Fails for n = 1, r = 0");
});

test("the view fits a phone", async ({ page }) => {
  await open(page);
  await openExample(page, "Find.java");
  await page.setViewportSize({ width: 390, height: 844 });
  await button(page, "Findings").click();
  await expect(row(page, "return < size(a[])")).toBeVisible();
  await expectNoSidewaysScroll(page);
});
