// Reduced coverage and algorithmic debugging.

import { button, example, expect, expectAccessible, expectMarked, findings, open, openExample, settled, shareLink, test } from "./helpers.ts";

const invoice = { source: example("Invoice.c"), file_name: "Invoice.c" };
const question = (page) => page.locator("[data-question]");
const nodes = (page) => page.locator("svg[data-graph] [data-line]");

async function answer(page, label) {
  const before = await page.locator("[data-answer]").count();
  await button(page, label).click();
  await expect(page.locator("[data-answer]")).toHaveCount(before + (label === "Undo answer" ? -1 : 1));
}

test("honest answers lead to percent, and on to LocFaults", async ({ page, stranger }) => {
  await open(page);
  await openExample(page, "Invoice.c");
  await expect(nodes(page)).toHaveCount(12);
  await expectAccessible(page);
  await answer(page, "Skip");
  await answer(page, "Undo answer");
  for (let asked = 0; asked < 4 && (await question(page).count()); asked++) {
    await answer(page, /^(net|discount|percent)\(/.test(await question(page).innerText()) ? "Wrong" : "Right");
  }
  await expect(nodes(page)).toHaveCount(1);
  await expect(findings(await stranger(await shareLink(page)))).toContainText("The fault is in percent");

  await button(page, "Step into this call").click();
  await expect(page.locator(".stepper")).toContainText("amount * rate / 10");
  await page.getByRole("textbox", { name: "It should return" }).fill("20");
  await button(page, "Locate the line").click();
  await expect(findings(page)).toContainText("amount = 200, rate = 10");
  await expectMarked(page, "mcs", [17]);
});

test("the solver ticks off the tasks", async ({ page }) => {
  await open(page, { ...invoice, technique: { name: "cover" } });
  await expect(page.locator('[data-task="to cover"]')).toHaveCount(4);
  await page.getByLabel("Let the solver find inputs").check();
  await expect(page.locator('[data-task="covered"]')).toHaveCount(4);
  await expectAccessible(page);
  await button(page, "Strategy").click();
  await expect(nodes(page)).toHaveCount(23);
});

test("a failing task leads to debugging", async ({ page }) => {
  await open(page, { ...invoice, tests: example("Invoice.tests.json"), technique: { name: "cover" } });
  await button(page, "Debug this run").first().click();
  await expect(question(page)).toContainText("Is that right?");
});

test("a tree of over 10,000 calls is drawn folded", async ({ page }) => {
  await open(page, { source: example("Choose.java"), input: "n = 3, k = 1", technique: { name: "debug" } });
  const start = performance.now();
  await page.getByRole("textbox", { name: "Input", exact: true }).fill("n = 15, k = 7");
  await findings(page).getByText("12869 of 12869 calls").waitFor();
  if (process.env.BENCHMARK) console.log(`First question: ${Math.round(performance.now() - start)} ms`);
  await settled(page);
  await expect(page.locator("svg[data-graph]")).toContainText("more");
  expect(await nodes(page).count()).toBeLessThan(40);
});
