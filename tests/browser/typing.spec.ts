// The typing pause, on a clock that only the test moves.

import { editor, example, expect, findings, open, setProgram, test } from "./helpers.ts";

const MENDED = example("AbsMinus.java").replace("k + 2", "k + 1");

test.beforeEach(async ({ page }) => {
  await page.clock.install();
  await page.addInitScript(() => {
    Object.assign(window, { answers: 0, busy: 0, holdsJobs: false, heldJobs: [], hidesAnswers: false });
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        window.busy++;
        this.addEventListener("message", (message) => {
          const isAnswer = !message.data.startsWith('{"Event"');
          if (isAnswer && window.hidesAnswers) message.stopImmediatePropagation();
          window.busy -= Number(isAnswer);
          window.answers += Number(isAnswer);
        });
      }

      postMessage(job) {
        // A worker's first message is the engine, and not a job.
        window.busy += Number(typeof job === "string");
        // oxlint-disable-next-line require-post-message-target-origin -- A worker has one recipient.
        const post = () => super.postMessage(job);
        if (window.holdsJobs) window.heldJobs.push(post);
        else post();
      }
    };
  });
  await open(page);
  await expect(page.locator("svg[data-graph]")).toBeVisible();
  await expect.poll(() => page.evaluate("busy")).toBe(0);
  await editor(page).focus();
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5000));
});

/** Has the page analyse an edit, and lets this much time pass on its clock while the engine works. */
async function analyseIn(page, milliseconds) {
  await page.evaluate("holdsJobs = true");
  await setProgram(page, `${example("AbsMinus.java")} `);
  await expect(page.locator("main")).toHaveAttribute("data-status", "working");
  await page.clock.runFor(milliseconds);
  await page.evaluate("holdsJobs = false; heldJobs.splice(0).forEach((post) => post())");
  await expect(page.locator("main")).toHaveAttribute("data-status", "done");
  await expect.poll(() => page.clock.runFor(50).then(() => page.evaluate("busy"))).toBe(0);
}

/** Types a program, and lets the engine finish with it before any more time passes than it takes to start. */
async function type(page, program) {
  const answers = await page.evaluate("answers");
  await setProgram(page, program);
  await expect(page.locator("main")).toHaveAttribute("data-status", "working");
  await page.clock.runFor(70);
  await expect.poll(() => page.evaluate("answers")).toBe(answers + 1);
}

async function analyseQuickly(page) {
  await type(page, `${example("AbsMinus.java")} `);
  await page.clock.runFor(300);
  await expect(page.locator("main")).toHaveAttribute("data-status", "done");
  await expect.poll(() => page.clock.runFor(50).then(() => page.evaluate("busy"))).toBe(0);
}

test("after a slow analysis, findings are made during the typing pause, and shown at its end", async ({ page }) => {
  await analyseIn(page, 1000);
  await type(page, MENDED);
  await page.clock.runFor(200);
  await expect(findings(page)).toHaveClass(/stale/);
  await expect(findings(page)).toContainText("The program fails");

  await page.clock.runFor(100);
  await expect(page.locator("main")).toHaveAttribute("data-status", "done");
  await expect(findings(page)).not.toContainText("The program fails");
});

test("after a quick analysis, findings wait for a short pause and errors for the long one", async ({ page }) => {
  await analyseQuickly(page);
  await type(page, MENDED);
  await expect(findings(page)).toHaveClass(/stale/);
  await page.clock.runFor(50);
  await expect(page.locator("main")).toHaveAttribute("data-status", "done");
  await expect(findings(page)).not.toContainText("The program fails");
  await expect.poll(() => page.clock.runFor(50).then(() => page.evaluate("busy"))).toBe(0);

  await type(page, MENDED.replace("k + 1", "k +"));
  await page.clock.runFor(200);
  await expect(page.locator("main")).toHaveAttribute("data-status", "working");
  await page.clock.runFor(100);
  await expect(page.locator("main")).not.toHaveAttribute("data-status", "working");
});

test("after a quick analysis, the first findings do not wait for the rest", async ({ page }) => {
  await analyseQuickly(page);
  await page.evaluate("hidesAnswers = true");
  await type(page, example("AbsMinus.java").replace("k + 2", "k + 7"));
  await expect(findings(page)).not.toContainText("k + 7");
  await page.clock.runFor(50);
  await expect(findings(page)).toContainText("k + 7");
  await expect(page.locator("main")).toHaveAttribute("data-status", "working");
});
