// Permalinks, and the other ways to share an analysis.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import {
  button,
  editor,
  example,
  expect,
  expectMarked,
  findings,
  linkTo,
  marked,
  open,
  openExample,
  saved,
  setProgram,
  settled,
  shareLink,
  test,
} from "./helpers.ts";

const ABS_MINUS = example("AbsMinus.java");
const DRAFT = `// my own words\n${ABS_MINUS}`;
const FAULTLINE = process.env.FAULTLINE ?? "target/debug/faultline";

async function shown(page) {
  return {
    findings: await findings(page).textContent(),
    chosen: await findings(page).locator("[aria-pressed=true]").allTextContents(),
    marks: [await marked(page, "deviation"), await marked(page, "mcs")],
  };
}

test("every example's link gives the same findings and selection in an empty profile @long", async ({ page, stranger }) => {
  test.setTimeout(600_000);
  // The editor draws only the lines that are in view.
  const tall = { width: 1440, height: 2000 };
  await page.setViewportSize(tall);
  await open(page);
  await button(page, "Examples").click();
  const names = await page.locator("[data-example]").evaluateAll((cards) => cards.map((card) => card.dataset.example));
  expect(names.toSorted()).toEqual(readdirSync("examples").filter((name) => /\.(java|c)$/.test(name)));
  await page.keyboard.press("Escape");
  for (const name of names) {
    await test.step(name, async () => {
      await openExample(page, name);
      // Not the choice that the page would make anyway.
      for (const choice of [".path:not(.chosen) .path-head", ".sets .set"]) {
        if (await page.locator(choice).count()) await page.locator(choice).last().click();
      }
      const other = await stranger(await shareLink(page));
      await other.setViewportSize(tall);
      await expect.poll(() => shown(other)).toEqual(await shown(page));
    });
  }
});

test("links pass between the page and the command line", async ({ page }) => {
  const options = ["locate", "examples/Minimum.java", "--input", "tab = [3, 2, 1, 0]"];
  await page.goto(`./${execFileSync(FAULTLINE, ["link", ...options], { encoding: "utf8" }).trim()}`);
  await expectMarked(page, "deviation", [9]);
  await openExample(page, "AbsMinus.java");
  const { stdout } = spawnSync(FAULTLINE, ["open", await shareLink(page), "--json"], { encoding: "utf8" });
  expect(JSON.parse(stdout).paths[1].deviations[0].line).toBe(10);
});

test("each unreadable link gets its own message, with the draft intact", async ({ page, context }) => {
  await open(page);
  await setProgram(page, DRAFT);
  const links = {
    "cut off": linkTo({ source: ABS_MINUS }).slice(0, -40),
    "newer version": linkTo({}).replace("v1", "v99"),
    "too large": linkTo({ source: " ".repeat(5 << 20) }),
  };
  for (const [message, link] of Object.entries(links)) {
    const tab = await context.newPage();
    for (const where of [page, tab]) {
      await where.goto(`./${link}`);
      await expect(where.getByRole("alert").last()).toContainText(message);
      await expect(editor(where)).toContainText("my own words");
    }
    await tab.close();
  }
});

test("Back undoes opening a link, in this tab or a new one", async ({ page, context }) => {
  await open(page);
  await setProgram(page, DRAFT);
  for (const where of [page, await context.newPage()]) {
    await open(where, { source: example("Minimum.java"), input: "tab = [3, 2, 1, 0]" });
    await expect(editor(where)).toContainText("class Minimum");
    await where.goBack();
    await expect(editor(where)).toContainText("my own words");
  }
});

test("Share offers a QR code, and a frame with a compact layout", async ({ page, site }) => {
  await open(page);
  await button(page, "Share").click();
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const frame = await page.getByRole("textbox", { name: "Frame for a course page" }).inputValue();
  await page.route(`${site}notes.html`, (route) => route.fulfill({ contentType: "text/html", body: frame }));
  await page.goto("./notes.html");
  const embedded = page.frameLocator("iframe");
  await expect(findings(embedded)).toContainText("Had line 10 gone the other way");
  await expect(embedded.getByRole("link", { name: "Open the full page" })).toHaveAttribute("href", /\/#v1\//);
  await expect(button(embedded, "Examples")).toHaveCount(0);
});

test("a long link is offered as a file, which opens from a path on the site", async ({ page, site }) => {
  const noise = Array.from({ length: 50 }, (_, line) => `// ${createHash("sha256").update(`${line}`).digest("hex")}\n`);
  await open(page, { source: ABS_MINUS + noise.join(""), file_name: "Long.java" });
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("cut links past 2,000");
  const file = await saved(page, () => button(page, "Save as a file").click());
  expect(file.name).toBe("Long.faultline.json");

  await page.route(`${site}week1/long.json`, (route) => route.fulfill({ body: file.text }));
  await page.goto("./?open=week1/long.json");
  await expect(page.getByRole("heading", { name: "Long.java" })).toBeVisible();
  await settled(page);
  await page.goto("./?open=week1/missing.json");
  await expect(page.getByRole("alert")).toContainText("404");
  await page.goto("./?open=data:,elsewhere");
  await expect(page.getByRole("alert")).toContainText("not on this site");
});
