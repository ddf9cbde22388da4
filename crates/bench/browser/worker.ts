// Times the site's engine in a worker, with no interface around it.

import type { Page } from "@playwright/test";
import { median } from "./median.ts";

const MOST_SAMPLES = 15;
/** No sample starts after this long. */
const PATIENCE_MS = 500;
/** The first sample may include compiling, so there is more patience until it can be outvoted. */
const PATIENCE_FOR_THREE_MS = 2000;

/** Returns what gives a job's seconds, or null if its report is cut. */
export async function openWorker(page: Page, folder: string): Promise<(job: string) => Promise<number | null>> {
  await page.route(folder, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(folder);
  await page.unroute(folder);
  const [worker] = await Promise.all([page.waitForEvent("worker"), page.evaluate(startWorker)]);
  return async (job) => {
    const samples: number[] = [];
    const start = performance.now();
    const patience = () => (samples.length < 3 ? PATIENCE_FOR_THREE_MS : PATIENCE_MS);
    while (samples.length < MOST_SAMPLES && performance.now() - start < patience()) {
      const seconds = await worker.evaluate(sample, job);
      if (seconds === null) return null;
      samples.push(seconds);
    }
    return median(samples);
  };
}

/** Runs in the page, which must keep the worker. */
async function startWorker(): Promise<void> {
  const { newWorker } = await import(new URL("bridge.js", location.href).href);
  const worker: Worker = newWorker();
  Object.assign(window, { worker });
  return new Promise((resolve, reject) => {
    const hear = ({ data }: MessageEvent<string>) => (data === '"Ready"' ? resolve() : reject(new Error(data)));
    worker.addEventListener("message", hear, { once: true });
    worker.addEventListener("error", () => reject(new Error("the worker could not be loaded")));
  });
}

/** Runs in the worker. The clock there is coarse, so a quick job is repeated for some milliseconds. */
function sample(job: string): number | null {
  let reply = "";
  Object.assign(self, { postMessage: (text: string) => (reply = text) });
  const start = performance.now();
  for (let count = 1; ; count++) {
    dispatchEvent(new MessageEvent("message", { data: job }));
    const elapsed = performance.now() - start;
    if (elapsed < 5) continue;
    const answer = JSON.parse(reply).Done?.answer.Ok;
    if (!answer) throw new Error(reply);
    return answer.Report?.complete === false ? null : elapsed / count / 1000;
  }
}
