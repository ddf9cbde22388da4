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
  settled,
  shareLink,
  test,
} from "./helpers.ts";

const homework = {
  file_name: "sum.c",
  source: `int main() {
  int a, b;
  printf("<b>Give two numbers</b>\\n");
  scanf("%d %d", &a, &b);
  int sum = a - b;
  printf("%d\\n", sum);
}`,
  tests: JSON.stringify([
    { name: "small", stdin: "5 2", expect: { stdout: "7\n" } },
    { name: "large", stdin: "30 11", expect: { stdout: "41\n" } },
  ]),
  technique: { name: "diagnose" },
};

const middle = { file_name: "Middle.c", source: example("Middle.c"), tests: example("Middle.tests.json") };

test("a program that comes with tests opens on its diagnosis", async ({ page }) => {
  await open(page);
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "File", "Open…")]);
  await picker.setFiles([
    { name: "sum.c", mimeType: "text/plain", buffer: Buffer.from(homework.source) },
    { name: "tests.json", mimeType: "application/json", buffer: Buffer.from(homework.tests) },
  ]);
  await expect(findings(page).getByText("Where to look")).toBeVisible();
  await settled(page);
  await expectMarked(page, "mcs", [3, 5]);
  await expect(page.locator('.suspects [data-line="3"]')).toContainText("The tests leave out what it prints.");

  await openExample(page, "Largest.c");
  await expect(page.locator(".suspects > li").first()).toHaveAttribute("data-line", "7");
});

test("the outputs stand side by side, as text, and point at their statements", async ({ page }) => {
  await open(page, homework);
  const printed = page.locator('[data-output="Printed"]');
  await expect(printed).toHaveText("<b>Give·two·numbers</b>↵\n3↵\n");
  await expect(page.locator('[data-output="Expected"] mark')).toHaveText(["7"]);
  await printed.locator("mark").first().hover();
  await expect(page.locator('.suspects [data-line="3"] .spot')).toHaveClass(/lit/);
  await expectAccessible(page);
});

test("a repair is applied in one click, and undone in one", async ({ page }) => {
  await open(page, homework);
  await button(page, "Apply").first().click();
  await expect(editor(page)).toContainText("a + b");
  await expect(editor(page)).not.toContainText("Give two");
  await expect(findings(page)).toContainText("All 2 tests pass.");
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText("a - b");
  await expect(findings(page)).toContainText("Fails test");
});

test("repairs stay hidden in a lecture until they are asked for", async ({ page }) => {
  await open(page, { ...homework, view: { reveal: 0 } });
  await expect(page.locator(".repair")).toHaveCount(0);
  await button(page, "Show the repairs").click();
  await expect(page.locator(".repair").first()).toContainText("a + b");
});

test("the search shows each edit with the test that rejected it, except in a lecture", async ({ page }) => {
  const request = { ...homework, source: homework.source.replace(/.*Give.*\n/u, ""), technique: { name: "repair" } };
  await open(page, request);
  const edits = page.locator(".search-edits li");
  await expect(edits.first()).toHaveText("On line 4, change a - b to a + b.It is a repair.");
  await expect(edits.filter({ hasText: "a * b" })).toContainText("It fails test “small”.");
  await expect(page.locator(".search-tests")).toContainText("edits failed test “small”");
  await expectAccessible(page);

  await open(page, { ...request, view: { reveal: 0 } });
  await expect(page.getByText("The search would give the repairs away")).toBeVisible();
  await expect(edits).toHaveCount(0);
});

test("BugAssist stands beside LocFaults", async ({ page }) => {
  const request = { file_name: "AbsMinus.java", source: example("AbsMinus.java"), input: "i = 0, j = 1" };
  await open(page, { ...request, technique: { name: "bugassist" } });
  await expect(page.locator("[data-diagnoses] li")).toHaveText(["Line 7", "Line 9", "Line 10", "Line 13"]);
  await expect(page.locator('[data-method="LocFaults"]')).toContainText("line 10 should have been true");
  await expectAccessible(page);
});

test("marking the fault gives each technique its Omega, and the link keeps the mark", async ({ page, stranger }) => {
  await open(page, { ...middle, technique: { name: "compare" } });
  const table = page.locator("[data-techniques]");
  await expect(table).not.toContainText("Omega");
  await page.locator(".comparison").getByRole("button", { name: /^11/ }).click();
  await expect(table.getByRole("row", { name: /^ochiai/ }).getByRole("cell").last()).toHaveText(/^0\.\d\d$/);
  await expectAccessible(page);
  const other = await stranger(await shareLink(page));
  await expect(findings(other)).toContainText("With the fault on line 11");
});

test("neither view is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  for (const request of [homework, { ...middle, technique: { name: "compare" } }]) {
    await open(page, request);
    for (const tab of await page.locator(".pane-tabs button").all()) {
      await tab.click();
      await expectNoSidewaysScroll(page);
    }
  }
});

test("Compare shows LocFaults' sets beside BugAssist's", async ({ page }) => {
  await open(page, { file_name: "AbsMinus.java", source: example("AbsMinus.java"), technique: { name: "compare" } });
  await button(page, "Sets").click();
  const [left, right] = ["LocFaults", "BugAssist"].map((name) => page.getByRole("region", { name }));
  await expect(left.locator("li")).toContainText(["The failing path", "{13}", "{10}k == 1", "{7}", "{9}k = k + 2"]);
  await expect(right.locator("li")).toContainText(["{9}k = k + 2"]);
  expect((await left.boundingBox()).y).toBe((await right.boundingBox()).y);
  await expectAccessible(page);
});
