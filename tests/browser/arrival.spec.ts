// The page can be used while its engine is still on the way.

import { test, expect } from "@playwright/test";
import { example, expectMarked, findings, openExample, setProgram, settled } from "./helpers.ts";
import { DIST, serve } from "./server.ts";

test.use({ serviceWorkers: "block" });

test("the page shows how much of the engine has arrived, and analyses what was typed meanwhile", async ({ page }) => {
  let sendTheRest;
  const host = await serve(
    () => DIST,
    (response, body, name) => {
      if (!name.endsWith("worker_bg.wasm")) return response.end(body);
      const half = Math.ceil(body.length / 2);
      sendTheRest = () => response.end(body.subarray(half));
      return response.write(body.subarray(0, half));
    },
  );
  await page.goto(host.url);
  await expect(page.getByText("Loading the engine: 50%")).toBeVisible();
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.locator('[data-tab="Findings"]')).toContainText("50%");
  await page.setViewportSize({ width: 1440, height: 900 });
  await setProgram(page, `\n${example("AbsMinus.java")}`);

  sendTheRest();
  await settled(page);
  await expectMarked(page, "mcs", [8, 10]);
  await expect(page.getByText("Loading the engine")).toHaveCount(0);

  await openExample(page, "Minimum.java");
  await expect(findings(page)).toContainText("The program fails");
  expect(host.requested.filter((name) => name.endsWith("worker_bg.wasm"))).toHaveLength(1);
  host.close();
});

test("a download that stalls is started again", async ({ page }) => {
  let hasStalled = false;
  const host = await serve(
    () => DIST,
    (response, body, name) => {
      if (hasStalled || !name.endsWith("worker_bg.wasm")) return response.end(body);
      hasStalled = true;
      return response.write(body.subarray(0, Math.ceil(body.length / 2)));
    },
  );
  await page.clock.install();
  await page.goto(host.url);
  await expect(page.getByText("Loading the engine: 50%")).toBeVisible();
  await page.clock.fastForward(15_000);
  await settled(page);
  host.close();
});
