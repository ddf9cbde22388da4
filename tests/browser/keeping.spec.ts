// Whatever a user sets belongs to the one saved state. The views and their controls are found, and not named.

import { button, choose, editor, example, expect, findings, open, saved, settled, shareLink } from "./helpers.ts";
import { techniques, test, turnTo } from "./helpers.ts";

/** Changing these would only make the test slow, or leave the technique nothing to work on. */
const LEFT_ALONE = ["Entry", "Language", "Input", "Standard input", "Loop bound", "Step limit", "Enlarge", "Seconds each", "From line", "Shrink the changes from the reference"];
const TEXTS = { "Trusted lines": "2", "Your claims": "1 == 1", "Range of inputs": "0..9", "Expected machine": "start Empty", "Oracles to compare": "\\result >= 0" };
const CONTROLS = "main :is(input, select, textarea)";

async function changeSettings(page, view) {
  await button(page, "More options").click();
  const changed = new Set(LEFT_ALONE);
  // With overflow allowed, Plant's example is no longer a correct program.
  if (view === "Plant") changed.add("Wrap-around: allow new values that overflow");
  // A change may bring further controls with it, so they are looked for again after each.
  for (;;) {
    const controls = page.locator(".settings :is(input:not([type=file]), select, textarea)");
    const names = await controls.evaluateAll((all) => all.map((it) => it.ariaLabel ?? it.labels[0].textContent));
    const index = names.findIndex((name) => !changed.has(name));
    if (index < 0) return;
    changed.add(names[index]);
    await change(controls.nth(index), names[index]);
  }
}

async function change(control, name) {
  const { type, value, selectedIndex, length } = await control.evaluate((it) => ({
    type: it.type,
    value: it.value,
    selectedIndex: it.selectedIndex,
    length: it.length,
  }));
  if (type === "checkbox") await control.click();
  else if (type === "select-one") await control.selectOption({ index: (selectedIndex + 1) % length });
  else if (type === "number") await control.fill(String(Number(value) > 1 ? value - 1 : Number(value) + 1));
  else await control.fill(TEXTS[name]);
  await control.blur();
}

/** Chooses a finding, marks a line, switches a run off and turns to another figure, where the view has such things. */
async function changeChoices(page) {
  const choices = [
    ".figure-pane [type=checkbox]",
    "[data-findings] button[aria-pressed=false]",
    ".likeliest-foot button",
    ".program-pane .cm-lineNumbers .cm-gutterElement:text-is('7')",
    "nav[aria-label=Figures] [aria-current=false]:not(:text-matches('Tests|Reference'))",
  ];
  for (const choice of choices) {
    await done(page);
    if (await page.locator(choice).count()) await page.locator(choice).first().click();
  }
}

const done = (page) => expect(page.locator("main")).toHaveAttribute("data-status", "done", { timeout: 90_000 });

/** Times differ from run to run, and the experiment shows little else. */
async function screen(page, name) {
  await done(page);
  const more = button(page, "More options");
  if ((await more.getAttribute("aria-expanded")) === "false") await more.click();
  const controls = await page.locator(CONTROLS).evaluateAll((all) => all.map((it) => [it.ariaLabel, it.checked, it.value]));
  const chosen = await page.locator(".pane :is([aria-pressed=true], [aria-current=true])").allTextContents();
  if (name === "Experiment") return { controls, chosen };
  const text = (await findings(page).innerText()).replaceAll(/[\d.,]+\sms/g, "");
  const json = (await saved(page, () => choose(page, "Export", "JSON"))).text;
  return { controls, chosen, text, json: JSON.parse(json, (key, value) => (/stages|milliseconds/.test(key) ? undefined : value)) };
}

test("every view is the same after a reload, by its link, and after a visit elsewhere @long", async ({ page, stranger }) => {
  test.setTimeout(900_000);
  await open(page);
  for (const [index, name] of (await techniques(page)).entries()) {
    await test.step(name, async () => {
      await open(page, { source: "", seed: index }, "refused");
      await turnTo(page, name);
      await button(page, "Open an example").click();
      await changeSettings(page, name);
      await changeChoices(page);
      const before = await screen(page, name);
      const expectSame = (where) => expect.poll(() => screen(where, name), { timeout: 60_000 }).toEqual(before);

      await turnTo(page, name === "Run" ? "Check" : "Run");
      await turnTo(page, name);
      await expectSame(page);
      await page.reload();
      await expectSame(page);
      await expectSame(await stranger(await shareLink(page)));
    });
  }
});

test("Rank's JSON follows its metric, and Markdown names the trusted lines", async ({ page }) => {
  const request = { source: example("Mid.c"), tests: example("Mid.tests.json"), technique: { name: "rank" } };
  await open(page, request);
  await page.getByRole("combobox", { name: "Metric" }).selectOption("Ochiai");
  expect(JSON.parse((await saved(page, () => choose(page, "Export", "JSON"))).text).metric).toBe("ochiai");
  await open(page, { ...request, technique: { name: "locate", trust: [3] } });
  expect((await saved(page, () => choose(page, "Export", "Markdown"))).text).toContain("never blamed: 3.");
});

test("debugging one run leaves the tests as they were", async ({ page }) => {
  const tests = example("Invoice.tests.json");
  await open(page, { source: example("Invoice.c"), tests, technique: { name: "cover" } });
  await button(page, "Debug this run").first().click();
  await button(page, "Use my input and tests").click();
  await button(page, "Tests").click();
  await expect(page.locator(".suite tbody tr")).toHaveCount(JSON.parse(tests).length);
});

test("an inserted invariant brings its range, and a claim moves with its loop", async ({ page }) => {
  const source = "int f(int n) {\n  int i = 0;\n  while (i < n)\n    i++;\n  return i;\n}\n";
  await open(page, { source, technique: { name: "invariants", claims: ["loop 3: i <= n"], range: [0, 9] } });
  await page.getByRole("group", { name: "Your claims" }).getByRole("button", { name: "Insert" }).click();
  await expect(editor(page)).toContainText("requires");
  await expect(page.getByRole("textbox", { name: "Your claims" })).toHaveValue("loop 5: i <= n");
  await settled(page);
});
