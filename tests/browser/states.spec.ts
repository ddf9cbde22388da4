import { button, example, expect, expectAccessible, expectNoSidewaysScroll, findings } from "./helpers.ts";
import { open, openExample, settled, shareLink, test } from "./helpers.ts";

const states = (file) => ({ source: example(file), file_name: file, technique: { name: "states" } });
const edge = (page, name) => page.locator("svg[data-graph]").getByRole("button", { name, exact: true });
const card = (page) => page.getByRole("region", { name: "The chosen call" });
const field = (page, name) => card(page).getByRole("row", { name }).getByRole("cell");
const currentCall = (page) => card(page).getByRole("button", { pressed: true });

test("an edge shows its calls, which can be stepped through and shared", async ({ page, stranger }) => {
  await open(page, states("LinkedList.c"));
  await edge(page, "add, from S2 to S3").locator("text").click();
  await expect(card(page).getByRole("heading")).toHaveText("add, from S2 to S3");
  await expect(currentCall(page)).toContainText("add(out_of_memory = 1)");
  await expect(field(page, "live")).toHaveText(["1", "0"]);
  await expectAccessible(page);

  await button(page, "Previous call").click();
  await expect(field(page, "size")).toHaveText(["0", "1"]);
  await expect(edge(page, "add, from S1 to S2")).toHaveAttribute("aria-current", "true");

  const visitor = await stranger(await shareLink(page));
  await expect(card(visitor).getByRole("heading")).toHaveText("add, from S2 to S3");
  await expect(currentCall(visitor)).toContainText("add(out_of_memory = 0)");
});

test("the keyboard chooses an edge", async ({ page }) => {
  await open(page, states("LinkedList.c"));
  await expect(edge(page, "add, from S1 to S2")).toBeVisible();
  await page.locator("svg[data-graph]").focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(card(page).getByRole("heading")).toHaveText("add, from S1 to S2");
  await expect(edge(page, "add, from S1 to S2")).toBeFocused();
});

test("the machine is compared with a typed one", async ({ page }) => {
  await open(page, states("LinkedList.c"));
  const expected = page.getByRole("textbox", { name: "Expected machine" });
  await button(page, "Start from this machine").click();
  await expect(findings(page)).toContainText("It is the machine that you expected.");

  await expected.fill((await expected.inputValue()).replace("S2 --drop--> S2", "S2 --drop--> S1"));
  await expect(findings(page)).toContainText("drop never leads from S2 to S1 in the calls that were tried.");
  await expect(edge(page, "drop, from S2 to S2, not expected")).toBeVisible();
  await expect(page.getByRole("img", { name: "drop, from S2 to S1, expected but missing" })).toBeVisible();
  await expectAccessible(page);

  await expected.fill("S1 --pop--> S2");
  await settled(page, "refused");
  await expect(page.getByRole("status").filter({ hasText: "names pop, which is no action" })).toBeVisible();
});

test("a failing call is shown first, and an edge can be tapped on a phone", async ({ page }) => {
  await open(page);
  await openExample(page, "BoundedStack.java");
  await expect(card(page).getByRole("heading")).toHaveText("push fails in S2");
  await page.setViewportSize({ width: 390, height: 844 });
  await page.locator(".pane-tabs button").nth(1).click();
  await edge(page, "pop, from S2 to S1").locator("text").click();
  await expect(card(page).getByRole("heading", { name: "pop, from S2 to S1" })).toBeVisible();
  await expectNoSidewaysScroll(page);
});
