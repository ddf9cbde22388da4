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
  const worker = await page.evaluateHandle(startWorker);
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

/** Runs in the page. */
function startWorker(): Promise<Worker> {
  const worker = new Worker("./worker_loader.js", { name: "full_worker" });
  return new Promise((resolve, reject) => {
    const hear = ({ data }: MessageEvent<string>) => (data === '"Ready"' ? resolve(worker) : reject(new Error(data)));
    worker.addEventListener("message", hear, { once: true });
    worker.addEventListener("error", () => reject(new Error("the worker could not be loaded")));
  });
}

/** Runs in the page. The clock there is coarse, so a quick job is repeated for some milliseconds. */
async function sample(worker: Worker, job: string): Promise<number | null> {
  const ask = () =>
    new Promise<string>((resolve) => {
      worker.addEventListener("message", function hear({ data }: MessageEvent<string>) {
        if (data.startsWith('{"Event"')) return;
        worker.removeEventListener("message", hear);
        resolve(data);
      });
      // oxlint-disable-next-line require-post-message-target-origin -- A worker has one recipient.
      worker.postMessage(job);
    });
  const start = performance.now();
  for (let count = 1; ; count++) {
    const reply = await ask();
    const elapsed = performance.now() - start;
    if (elapsed < 5) continue;
    const report = JSON.parse(reply).Done?.answer.Ok?.Report;
    if (!report) throw new Error(reply);
    return report.complete ? elapsed / count / 1000 : null;
  }
}
