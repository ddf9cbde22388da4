// Times a visit to the page over a slow line: the first visit, and then a second.

import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Browser, BrowserContext } from "@playwright/test";
import { type Send, serve } from "../../../tests/browser/server.ts";
import { median } from "./median.ts";

const VISITORS = 3;
/** That is 10 Mbit/s. */
const BYTES_PER_MS = 1250;
const ROUND_TRIP_MS = 30;
const PACKET_BYTES = 16_384;

/** Milliseconds from the start of the navigation to the end of the frame that shows each. */
interface Moments {
  editor?: number;
  findings?: number;
}

declare const moments: Moments;

export async function timeLoads(
  browser: Browser,
  dist: string,
  link: string,
): Promise<{ editor: number; findings: number; findings_again: number }> {
  const server = await serve(() => dist, slowLine());
  const [editors, firsts, seconds]: [number[], number[], number[]] = [[], [], []];
  // One more visitor comes first and is not counted, so that the server has compressed every file.
  for (let visitor = 0; visitor <= VISITORS; visitor++) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const first = await visit(context, server.url + link);
    const second = await visit(context, server.url + link);
    await context.close();
    if (visitor === 0) continue;
    editors.push(first.editor / 1000);
    firsts.push(first.findings / 1000);
    seconds.push(second.findings / 1000);
  }
  server.close();
  return { editor: median(editors), findings: median(firsts), findings_again: median(seconds) };
}

/** All responses share the line, a packet at a time. Chromium's own throttling would leave out the service worker. */
function slowLine(): Send {
  const compressed = new Map<string, Buffer>();
  let freeAt = 0;
  return async (response, body, name) => {
    const bytes = compressed.get(name) ?? gzipSync(body);
    compressed.set(name, bytes);
    response.setHeader("Content-Encoding", "gzip");
    await sleep(ROUND_TRIP_MS);
    let readyAt = performance.now();
    for (let start = 0; start < bytes.length; start += PACKET_BYTES) {
      const packet = bytes.subarray(start, start + PACKET_BYTES);
      freeAt = Math.max(freeAt, readyAt) + packet.length / BYTES_PER_MS;
      readyAt = freeAt;
      await sleep(Math.max(0, readyAt - performance.now()));
      response.write(packet);
    }
    response.end();
  };
}

async function visit(context: BrowserContext, address: string): Promise<Required<Moments>> {
  const page = await context.newPage();
  await page.addInitScript(startWatching);
  await page.goto(address, { waitUntil: "commit" });
  await page.waitForFunction(() => moments.findings !== undefined, null, { polling: 200 });
  await page.getByText("Works offline").waitFor();
  const seen = await page.evaluate(() => moments as Required<Moments>);
  await page.close();
  return seen;
}

/** Runs in the page, before its own scripts. */
function startWatching(): void {
  const seen: Moments = {};
  Object.assign(window, { moments: seen });
  const noteWhen = (moment: keyof Moments, selector: string) => {
    if (seen[moment] !== undefined || !document.querySelector(selector)) return;
    requestAnimationFrame(() => setTimeout(() => (seen[moment] ??= performance.now())));
  };
  new MutationObserver(() => {
    noteWhen("editor", ".cm-content[contenteditable=true]");
    noteWhen("findings", "main[data-status=done] .findings:not(.stale)");
  }).observe(document, { subtree: true, childList: true, attributes: true });
}
