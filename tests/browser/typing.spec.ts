// The typing pause, on a clock that only the test moves.

import { editor, example, expect, findings, open, setProgram, test } from "./helpers.ts";

test("findings are made during the typing pause, and shown at its end", async ({ page }) => {
  await page.clock.install();
  await page.addInitScript(() => {
    window.reports = 0;
    window.busy = 0;
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        window.busy++;
        this.addEventListener("message", ({ data }) => {
          window.busy -= Number(!data.startsWith('{"Event"'));
          window.reports += Number(data.includes('"Report"'));
        });
      }

      postMessage(job) {
        // A worker's first message is the engine, and not a job.
        window.busy += Number(typeof job === "string");
        // oxlint-disable-next-line require-post-message-target-origin -- A worker has one recipient.
        super.postMessage(job);
      }
    };
  });
  await open(page);
  await expect(page.locator("svg[data-graph]")).toBeVisible();
  await expect.poll(() => page.evaluate("busy")).toBe(0);
  await editor(page).focus();
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5000));

  await setProgram(page, example("AbsMinus.java").replace("k + 2", "k + 1"));
  await expect(page.locator("main")).toHaveAttribute("data-status", "working");
  await page.clock.runFor(200);
  await expect.poll(() => page.evaluate("reports")).toBe(2);
  await expect(findings(page)).toHaveClass(/stale/);
  await expect(findings(page)).toContainText("The program fails");

  await page.clock.runFor(200);
  await expect(page.locator("main")).toHaveAttribute("data-status", "done");
  await expect(findings(page)).not.toContainText("The program fails");
  expect(await page.evaluate("reports")).toBe(2);
});
