// Drives Chromium for the benchmark. Each line of input is a question in JSON, and gets a line in answer.

import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import { serve } from "../../../tests/browser/server.ts";
import { timeEdits } from "./edits.ts";
import { timeLoads } from "./loads.ts";
import { openWorker } from "./worker.ts";

type Question = { job: string } | { edit: string } | { load: string };

const dist = resolve("dist");
const release = readdirSync(dist).find((name) => name.startsWith("release-"));
const server = await serve(() => dist);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  const timeJob = await openWorker(await context.newPage(), `${server.url}${release}/`);
  const answer = (question: Question): Promise<unknown> => {
    if ("job" in question) return timeJob(question.job);
    if ("edit" in question) return timeEdits(context, server.url + question.edit);
    return timeLoads(browser, dist, question.load);
  };
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await answer(JSON.parse(line))));
  }
} finally {
  await browser.close();
  server.close();
}
