// Types in the real page, and times the way from a key to drawn findings.

import type { BrowserContext } from "@playwright/test";
import { median } from "./median.ts";

const EDITS = 5;
/** The page counts as finished once it has been still for this long. */
const STILL_MS = 400;

/** Moments on the page's clock, since the last key. */
interface Watch {
  key: number;
  jobs: { posted: number; answered?: number }[];
  /** The end of the frame after the first findings that are not stale. */
  first?: number;
  /** The end of the frame after the last change to the document. */
  drawn: number;
  longTasks: PerformanceEntry[];
}

declare const watch: Watch;

export async function timeEdits(
  context: BrowserContext,
  address: string,
): Promise<{ first: number; drawn: number; longest_task: number | null }> {
  const page = await context.newPage();
  const finished = () => page.waitForFunction(isFinished, STILL_MS, { polling: 100, timeout: 120_000 });
  await page.addInitScript(startWatching);
  await page.goto(address);
  await finished();
  await page.getByRole("textbox", { name: "Program", exact: true }).press("ControlOrMeta+End");
  await page.keyboard.press("Space");
  await finished();
  const [firsts, times, tasks]: [number[], number[], number[]] = [[], [], []];
  for (let edit = 0; edit < EDITS; edit++) {
    await page.keyboard.press("Space");
    await finished();
    const { first, drawn, longTasks } = await page.evaluate(readWatch);
    firsts.push(first / 1000);
    times.push(drawn / 1000);
    tasks.push(...longTasks);
  }
  await page.close();
  const longest = tasks.length > 0 ? Math.max(...tasks) / 1000 : null;
  return { first: median(firsts), drawn: median(times), longest_task: longest };
}

/** Runs in the page, before its own scripts. */
function startWatching(): void {
  const seen: Watch = { key: 0, jobs: [], drawn: 0, longTasks: [] };
  Object.assign(window, { watch: seen });
  const afterFrame = (note: (now: number) => void) =>
    requestAnimationFrame(() => setTimeout(() => note(performance.now())));

  const onKey = (event: KeyboardEvent) => {
    Object.assign(seen, { key: event.timeStamp, first: undefined, jobs: [], longTasks: [] });
  };
  addEventListener("keydown", onKey, { capture: true });

  window.Worker = class extends Worker {
    job: Watch["jobs"][number] = { posted: 0 };

    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      this.addEventListener("message", ({ data }: MessageEvent<string>) => {
        if (!data.startsWith('{"Event"')) this.job.answered ??= performance.now();
      });
    }

    override postMessage(message: unknown): void {
      // A worker's first message is the engine, and not a job.
      if (typeof message === "string") {
        this.job = { posted: performance.now() };
        seen.jobs.push(this.job);
      }
      // oxlint-disable-next-line require-post-message-target-origin -- A worker has one recipient.
      super.postMessage(message);
    }

    override terminate(): void {
      this.job.answered ??= performance.now();
      super.terminate();
    }
  };

  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  const onChange = () => {
    afterFrame((now) => (seen.drawn = now));
    const isFresh = seen.jobs.length > 0 && document.querySelector(".findings:not(.stale)");
    if (isFresh) afterFrame((now) => (seen.first ??= now));
  };
  new MutationObserver(onChange).observe(document, changes);
  new PerformanceObserver((list) => seen.longTasks.push(...list.getEntries())).observe({ type: "longtask" });
}

/** Runs in the page. */
function isFinished(still: number): boolean {
  const isDone = document.querySelector("main")?.dataset.status === "done";
  const latest = Math.max(watch.drawn, ...watch.jobs.map((job) => job.answered ?? Infinity));
  return isDone && watch.jobs.length > 0 && performance.now() - latest > still;
}

/** Runs in the page. Times run from the key press, and so include the typing pause. */
function readWatch(): { first: number; drawn: number; longTasks: number[] } {
  const isDuringJob = (task: PerformanceEntry) =>
    watch.jobs.some((job) => task.startTime < (job.answered ?? 0) - 1 && task.startTime + task.duration > job.posted);
  return {
    first: (watch.first ?? watch.drawn) - watch.key,
    drawn: watch.drawn - watch.key,
    longTasks: watch.longTasks.filter(isDuringJob).map((task) => task.duration),
  };
}
