// Races: the schedule, the warnings, the timeline and the sampler's plots.

import { spawnSync } from "node:child_process";
import { button, example, expect, expectAccessible, expectMarked, expectNoSidewaysScroll, findings, marked, open, openExample, settled, shareLink, test } from "./helpers.ts";

const races = (name, seed = 0, options = {}) => ({ source: example(name), file_name: name, seed, technique: { name: "races", ...options } });
const warnings = (page) => page.locator("[data-race]");
const events = (page) =>
  page.locator("[data-event]").evaluateAll((rows) => rows.map((row) => [Number(row.dataset.event), Number(row.dataset.thread), row.querySelector(".spot code").textContent]));

function natively(...words) {
  const { stdout } = spawnSync(process.env.FAULTLINE ?? "target/debug/faultline", ["races", ...words, "--json"], { encoding: "utf8" });
  return JSON.parse(stdout);
}

test("the counter has a race and a false alarm, and a link restores the timeline", async ({ page, stranger }) => {
  await open(page);
  await openExample(page, "Counter.c");
  await expect(warnings(page)).toContainText([/visits\s*unordered/, /total\s*ordered/]);
  await expect(page.locator(".race-timeline")).toContainText(/loses T\d's update/);
  await expectMarked(page, "fail", [13]);
  await expectAccessible(page);

  await warnings(page).last().getByRole("button", { name: "In the timeline" }).click();
  await expect(page.locator("[data-event]").last()).toContainText("read total = 200");
  expect(await events(await stranger(await shareLink(page)))).toEqual(await events(page));
});

test("a seed gives the command line's schedule and samples", async ({ page }) => {
  for (const seed of [1, 4_000_000_000]) {
    const native = natively("examples/Server.c", "--seed", `${seed}`, "--seeds", "5", "--period", "5", "--randomise", "--extend", "--from", "200");
    await open(page, races("Server.c", seed, { seeds: 5, period: 5, randomise: true, extend: true, from: 200 }));
    await expect.poll(() => events(page)).toEqual(native.timeline.map((event) => [event.number, event.thread, event.text]));
    await expect(findings(page)).toContainText(native.sampling.summary);
    const bars = await page.locator(".race-schedule path").evaluateAll((paths) =>
      paths.flatMap((path, thread) => [...path.getAttribute("d").matchAll(/M(\d+) 0h(\d+)/g)].map(([, start, steps]) => [Number(start), thread, Number(steps)])),
    );
    expect(bars.toSorted((a, b) => a[0] - b[0]).map((bar) => bar.slice(1))).toEqual(native.schedule);
  }
});

test("a schedule that passes leads to one that deadlocks", async ({ page }) => {
  await open(page, races("Transfer.c"));
  await button(page, "Show seed 3").click();
  await expect(findings(page)).toContainText("T1 waits on line 17 for bank[1].lock, which T2 holds");
  await expect(page.locator(".race-timeline .is-fail")).toHaveCount(3);
  await expect.poll(() => marked(page, "fail")).toContain(17);
});

test("the sampler's switches change what it finds", async ({ page }) => {
  await open(page);
  await openExample(page, "Server.c");
  await expect(page.locator(".race-plots")).toContainText("The sampler is simulated");
  await expect(warnings(page)).toContainText([/latest\s*missed/]);
  await page.getByLabel("Randomise", { exact: true }).check();
  await expect(warnings(page)).toContainText([/latest\s*unordered/]);
  await page.getByLabel("Skid", { exact: true }).check();
  await expect(warnings(page).last()).toContainText(/bytes.*skid/);
  await expect(page.locator(".plot")).toHaveCount(3);
  await page.getByLabel("Padding", { exact: true }).check();
  await expect(warnings(page)).toHaveCount(1);
  await settled(page);

  await button(page, "The numbers").first().click();
  const { curves } = natively("examples/Server.c").survey;
  await expect(page.locator(".plot td")).toHaveText(curves[0].points.flatMap((_, row) => curves.map((curve) => `${curve.points[row].detected}%`)));
  await expectAccessible(page);
});

test("both figures fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, races("Counter.c", 4, { seeds: 5 }));
  await page.locator('[data-tab="Figure"]').click();
  for (const [tab, figure] of [["Timeline", ".race-scroll"], ["Sampling", ".race-plots"]]) {
    await button(page, tab).click();
    expect(await page.locator(figure).evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  }
});
