// What the browser tests share: the served site, a watch on every page, and the page's parts by name.

import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import { serve } from "./server.ts";

export { expect };

const AXE = new URL("../../node_modules/axe-core/axe.min.js", import.meta.url);

/** Collects what no page may do: throw, break the security policy, or ask another origin for anything. */
function watch(context, site, offences) {
  context.on("weberror", (error) => offences.push(String(error.error())));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) offences.push(message.text());
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && url.origin !== new URL(site).origin) offences.push(url.href);
  });
}

/** Emptying a profile takes half as long as making a new one. The app is left first, so that it cannot save again. */
async function forgetSite(page, site) {
  await page.goto(new URL("/elsewhere", site).href);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
}

export const test = base.extend({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve();
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  // Offline use has tests of its own. Here the service worker would only fetch the site twice.
  serviceWorkers: "block",
  offences: [
    async ({ context, site }, use) => {
      const offences = [];
      watch(context, site, offences);
      await use(offences);
      expect(offences).toEqual([]);
    },
    { auto: true },
  ],
  /** Opens an address in another browser profile, in which the site has stored nothing. */
  stranger: async ({ browser, site, offences }, use) => {
    let context, page;
    await use(async (address) => {
      if (context) {
        await forgetSite(page, site);
      } else {
        context = await browser.newContext();
        watch(context, site, offences);
        page = await context.newPage();
      }
      await page.goto(address);
      await settled(page);
      return page;
    });
    await context?.close();
  },
});

export const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");

/** The permalink of a request. Fields that are left out take their defaults. */
export const linkTo = (request) => `#v1/${deflateRawSync(JSON.stringify(request)).toString("base64url")}`;

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const editor = (page) => page.getByRole("textbox", { name: "Program", exact: true });
export const findings = (page) => page.locator("[data-findings]");

/** Runs in the page. Resolves as soon as the page has this status, or gives up after a while. */
function untilStatus(wanted) {
  return new Promise((resolve) => {
    const look = () => document.querySelector("main")?.dataset.status === wanted && stop();
    const observer = new MutationObserver(look);
    const timer = setTimeout(() => stop(), 20_000);
    const stop = () => {
      observer.disconnect();
      clearTimeout(timer);
      resolve(undefined);
    };
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-status"] });
    look();
  });
}

export async function settled(page, status = "done") {
  // An assertion looks less and less often, and would oversleep. It is there to say what went wrong.
  await page.evaluate(untilStatus, status).catch(() => {});
  await expect(page.locator("main")).toHaveAttribute("data-status", status);
}

/** Opens the page as a first visit, or on a request. */
export async function open(page, request?, status?) {
  await page.goto(request ? `./${linkTo(request)}` : "./");
  await settled(page, status);
}

export async function openExample(page, fileName) {
  await button(page, "Examples").click();
  await page.locator(`[data-example="${fileName}"]`).click();
  await expect(page.getByRole("heading", { name: fileName })).toBeVisible();
  await settled(page);
}

export async function setProgram(page, source) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

export async function shareLink(page) {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** The lines whose gutter has a mark: `path`, `deviation`, `mcs`, `trusted` or `error`. */
export function marked(page, mark) {
  return page
    .locator(`.program-pane .code-marks .is-${mark}`)
    .evaluateAll((marks) => marks.map((element) => Number(element.dataset.markedLine)));
}

export async function expectMarked(page, mark, lines) {
  await expect.poll(() => marked(page, mark)).toEqual(lines);
}

/** The name and the text of the file that an action saves. */
export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

export async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.locator(".menu-items").getByRole("button", { name: item }).click();
}

/** The names in the navigation, in its order. */
export const techniques = (page) => page.locator(".topic b").allTextContents();

export async function turnTo(page, technique) {
  await page.locator(".techniques .menu > button").click();
  await page.locator(".topic button", { has: page.getByText(technique, { exact: true }) }).click();
}

export async function expectAccessible(page) {
  // Loading axe-core costs more than running it, so a page loads it only once.
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(readFileSync(AXE, "utf8"));
  const violations = await page.evaluate(async () => (await globalThis.axe.run({ resultTypes: ["violations"] })).violations);
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(grave.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`)).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  // After the window is resized, the page needs a frame to follow.
  const excess = () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  await expect.poll(excess).toBe(0);
}
