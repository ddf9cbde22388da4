// Working offline, and the change from one release to the next.

import { cpSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { example, expectMarked, linkTo, setProgram, settled } from "./helpers.ts";
import { DIST, serve } from "./server.ts";

const NEXT = "release-next";
const current = () => readdirSync(DIST).find((name) => name.startsWith("release-"));

const test = base.extend({
  /** A server that starts with the built site. Closing it is going offline. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use, { outputDir }) => {
    let folder = DIST;
    const server = await serve(() => folder);
    /** Replaces the site by the same code as another release, and returns its folder. */
    function deploy() {
      folder = join(outputDir, "next");
      cpSync(DIST, folder, { recursive: true });
      renameSync(join(folder, current()), join(folder, NEXT));
      for (const file of [join(folder, "index.html"), join(folder, "service-worker.js")]) {
        writeFileSync(file, readFileSync(file, "utf8").replaceAll(current(), NEXT));
      }
      return folder;
    }
    await use({ ...server, deploy });
    server.close();
  },
});

async function visit(page, address) {
  await page.goto(address);
  await settled(page);
}

/** Waits until the page says that it works offline. The browser's own cache is emptied, so that it cannot stand in. */
async function stored(page) {
  await expect(page.getByText("Works offline")).toBeVisible();
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.clearBrowserCache");
}

/** Asks for the service worker again, and gives the state that its installation ends in. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting;
    if (worker.state === "installing") await new Promise((done) => worker.addEventListener("statechange", done));
    return worker.state;
  });
}

/** The releases that the page's files and its workers came from. */
async function releasesUsed(page) {
  const files = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const addresses = [...files, ...page.workers().map((worker) => worker.url())];
  return [...new Set(addresses.flatMap((address) => address.match(/release-\w+/) ?? []))];
}

test("after one visit, the page and its links work offline", async ({ page, context, host }) => {
  await visit(page, host.url);
  await stored(page);
  await page.close();
  host.close();

  const later = await context.newPage();
  await visit(later, `${host.url}?week=3${linkTo({ source: example("Minimum.java"), input: "tab = [3, 2, 1, 0]" })}`);
  await expectMarked(later, "deviation", [9]);
  await setProgram(later, example("Minimum.java").replace("class", "\nclass"));
  await expectMarked(later, "deviation", [10]);
});

test("on a phone, the note about working offline does not move the page", async ({ page, host }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(host.url);
  const before = await page.locator(".header").boundingBox();
  await expect(page.getByText("Works offline")).toBeAttached();
  expect(await page.locator(".header").boundingBox()).toEqual(before);
});

test("a new release is used at once, and an open tab keeps the old one", async ({ page, context, host }) => {
  await visit(page, host.url);
  await stored(page);
  host.deploy();

  const fresh = await context.newPage();
  await visit(fresh, host.url);
  expect(await releasesUsed(fresh)).toEqual([NEXT]);
  expect(await update(fresh)).toBe("installed");
  await stored(fresh);
  host.close();

  const oldEngine = await page.evaluate(async (file) => (await fetch(file)).ok, `${current()}/worker_bg.wasm`);
  expect(oldEngine).toBe(true);
  expect(await releasesUsed(page)).toEqual([current()]);
  await fresh.reload();
  await settled(fresh);
  expect(await releasesUsed(fresh)).toEqual([NEXT]);
});

test("an old release is dropped once no tab shows it", async ({ page, host }) => {
  await visit(page, host.url);
  await stored(page);
  host.deploy();
  await update(page);
  // A page of the same origin, outside the site.
  await page.goto(new URL("/elsewhere", host.url).href);
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining(NEXT)]);
});

test("a release that is half uploaded does not replace the stored one", async ({ page, host }) => {
  await visit(page, host.url);
  await stored(page);
  rmSync(join(host.deploy(), NEXT, "worker_bg.wasm"));
  expect(await update(page)).toBe("redundant");
  host.close();

  await page.reload();
  await settled(page);
  expect(await releasesUsed(page)).toEqual([current()]);
});

test("a release that cannot be stored does not say that it works offline", async ({ page, host }) => {
  await visit(page, host.url);
  await stored(page);
  rmSync(join(host.deploy(), NEXT, "examples"), { recursive: true });
  await page.reload();
  await settled(page);
  expect(await update(page)).toBe("redundant");
  await expect(page.getByText("Works offline")).toHaveCount(0);
});

test.describe("without a service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("the browser's cache cannot mix two releases", async ({ page, host }) => {
    await visit(page, host.url);
    expect(await releasesUsed(page)).toEqual([current()]);
    await expect(page.getByText("Works offline")).toHaveCount(0);
    host.deploy();
    await page.reload();
    await settled(page);
    expect(await releasesUsed(page)).toEqual([NEXT]);
    expect(host.requested.filter((name) => !name.startsWith("release-"))).toEqual(["index.html", "index.html"]);
  });
});

test("a technique that was never opened works offline too", async ({ page, host }) => {
  await visit(page, host.url);
  await stored(page);
  host.close();

  await visit(page, `${host.url}?later${linkTo({ source: example("Toggle.c"), technique: { name: "invariants" } })}`);
  await expect(page.locator("main")).toContainText("return >= orig(r)");
});
