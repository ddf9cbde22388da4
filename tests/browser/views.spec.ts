// What every technique owes its users. The list comes from the navigation, so a new one is tried without being named.

import {
  button,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  findings,
  open,
  setProgram,
  settled,
  shareLink,
  techniques,
  test,
  turnTo,
} from "./helpers.ts";

/** Times differ from run to run, and the experiment shows little else. */
async function shown(page, name) {
  const text = await findings(page).innerText();
  return name === "Experiment" ? text.match(/.* is lengthened.*/)[0] : text.replaceAll(/[\d.,]+\sms/g, "");
}

async function expectFitsAPhone(page) {
  await page.setViewportSize({ width: 390, height: 844 });
  for (const pane of ["Program", "Figure", "Findings"]) {
    await page.locator(`[data-tab="${pane}"]`).click();
    await expectNoSidewaysScroll(page);
  }
  expect(await findings(page).evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBeLessThanOrEqual(1);
  await page.setViewportSize({ width: 1440, height: 900 });
}

test("every technique offers an example, which is accessible, fits a phone and restores from its link @long", async ({ page, stranger }) => {
  test.setTimeout(900_000);
  await open(page);
  const names = await techniques(page);
  expect(names[0]).toBe("Locate");
  for (const [index, name] of names.entries()) {
    await test.step(name, async () => {
      await open(page, { source: "", seed: index }, "refused");
      await turnTo(page, name);
      await expect(page.locator(".misfit")).toContainText(`${name} needs `);
      await button(page, "Open an example").click();
      await expect(page.locator("main")).toHaveAttribute("data-status", "done", { timeout: 60_000 });
      await expect(page.locator(".misfit")).toBeHidden();

      const figures = page.getByRole("navigation", { name: "Figures" }).getByRole("button");
      const own = await figures.filter({ hasNotText: /^(Tests|Reference)$/ }).all();
      for (const [place, figure] of (own.length > 0 ? own : [figures.first()]).entries()) {
        await figure.click();
        await page.emulateMedia({ colorScheme: (index + place) % 2 ? "dark" : "light" });
        await expectAccessible(page);
      }
      await expectFitsAPhone(page);

      const restored = await stranger(await shareLink(page));
      await expect(restored.locator('.topic [aria-current="true"] b')).toHaveText(name);
      expect(await shown(restored, name)).toBe(await shown(page, name));
    });
  }
});

test("the program goes from view to view, and a technique's options wait for it", async ({ page }) => {
  await open(page);
  const deviations = page.getByRole("spinbutton", { name: "Deviations" });
  await deviations.fill("1");
  await turnTo(page, "Check");
  await expect(findings(page)).toContainText("Fails for i = 0, j = 1");
  await turnTo(page, "Locate");
  await settled(page);
  await expect(deviations).toHaveValue("1");
});

test("a technique that does not fit the program says what it needs", async ({ page }) => {
  await open(page);
  for (const name of ["States", "Races", "Debug", "Plant"]) {
    await turnTo(page, name);
    await expect(page.locator(".misfit")).toContainText(`${name} needs `);
  }
  await button(page, "More").or(button(page, "Plant")).click();
  await expectAccessible(page);
});

test("a program that is pasted over an example does not inherit its name or input, until that is undone", async ({ page }) => {
  const input = page.getByRole("textbox", { name: "Input", exact: true });
  await open(page);
  await setProgram(page, "#include <assert.h>\nvoid f(int n) { assert(n != 3); }\n");
  await expect(findings(page)).toContainText("Fails for n = 3");
  await expect(button(page, "Reveal the fault")).toBeHidden();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(input).toHaveValue("i = 0, j = 1");
  await expect(page.getByRole("heading", { name: "AbsMinus.java" })).toBeVisible();
});

test("when the function to run must be chosen, its field is at hand", async ({ page }) => {
  await open(page, { source: "int f(int n) { return 1 / n; }\nint g(int n) { return n; }" }, "refused");
  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole("combobox", { name: "Entry" }).selectOption("f");
  await expect(findings(page)).toContainText("Fails for n = 0");
});
