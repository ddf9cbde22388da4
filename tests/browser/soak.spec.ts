// A long sitting in one tab.

import { button, example, expect, findings, open, setProgram, settled, techniques, test, turnTo } from "./helpers.ts";

const ROUNDS = 100;
const ABS_MINUS = example("AbsMinus.java");
/** To find the failure is to factor a product of two 31-bit primes. */
const ENDLESS = "void f(int a, int b) {\n  assert((long) a * b != 2147483647L * 1500450271L);\n}\n";

/** Every edit gives the program a parameter name of its own, which the findings of any other would lack. */
const variant = (round) => ABS_MINUS.replaceAll(/\bj\b/g, `j${round}_`);

/** Lets the test see the memory of each Wasm instance in the page. */
function watchMemories() {
  const { instantiateStreaming } = WebAssembly;
  globalThis.instances = [];
  WebAssembly.instantiateStreaming = async (...parts) => {
    const result = await instantiateStreaming(...parts);
    globalThis.instances.push(result.instance.exports);
    return result;
  };
}

/**
 * The size of a Wasm memory is only the most that it ever needed, which varies with how reports happen to arrive.
 * So the bytes in use are found by taking what is free, until the memory has to grow.
 */
function bytesInUse() {
  const CHUNK = 256;
  const { memory: own, __wbindgen_malloc: take, __wbindgen_free: giveBack } = globalThis.instances[0];
  const size = own.buffer.byteLength;
  const chunks = [];
  while (own.buffer.byteLength === size) chunks.push(take(CHUNK, 1));
  for (const chunk of chunks) giveBack(chunk, CHUNK, 1);
  // A chunk takes more room than was asked for. The usual gap between two of them shows how much.
  const gaps = chunks.slice(1).map((chunk, index) => Math.abs(chunk - chunks[index]));
  return size - chunks.length * gaps.toSorted((a, b) => a - b)[gaps.length >> 1];
}

/** The page may take an edit in and draw it in separate tasks, so it is read once it has none left. */
async function unfadedFindings() {
  await new Promise(requestAnimationFrame);
  await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 2000 }));
  return document.querySelector("[data-findings]:not(.stale)")?.textContent;
}

async function memory(page, session) {
  await page.waitForTimeout(600);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  const wasm = await page.evaluate(bytesInUse);
  return { heap: usedSize, wasm, nodes, listeners: jsEventListeners, workers: page.workers().length };
}

test("500 edits, analyses, stops and switches leave no error, no stale result and no leak @long", async ({ page, context }) => {
  test.setTimeout(900_000);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript(watchMemories);
  const session = await context.newCDPSession(page);
  await open(page, { source: variant(2 * ROUNDS), language: "java" });
  const others = (await techniques(page)).filter((name) => name !== "Locate");
  const readings = [];

  // Each round is five actions or more.
  for (let round = 0; round < ROUNDS; round++) {
    await turnTo(page, others[round % others.length]);
    await setProgram(page, round % 3 ? variant(ROUNDS + round) : "int f( {");
    if (round % 2) await expect(page.locator("main")).toHaveAttribute("data-status", /done|refused/);
    if (round % 4 === 0) await setProgram(page, ENDLESS);
    await turnTo(page, "Locate");
    if (round % 4 === 0) {
      await button(page, "Stop").click();
      await settled(page, "stopped");
    }

    await setProgram(page, variant(round));
    const current = await page.evaluate(unfadedFindings);
    expect(current ?? `j${round}_`).toContain(`j${round}_`);
    await settled(page);
    await expect(findings(page)).not.toHaveClass(/stale/);
    expect(await findings(page).textContent()).toContain(`j${round}_ = 1`);
    await page.locator(".set", { hasText: "Line 9" }).click();
    await expect(page.locator("svg[data-graph]")).toContainText(`j${round}_`);
    if (round === ROUNDS / 2 - 1 || round === ROUNDS - 1) readings.push(await memory(page, session));
  }

  const [half, end] = readings;
  console.log("At half time and at the end:", half, end);
  expect(errors).toEqual([]);
  expect(end.workers).toBeLessThanOrEqual(6);
  // The editor keeps each edit, so that it can be undone.
  expect(end.heap).toBeLessThan(half.heap + 1_000_000);
  expect(end.wasm).toBeLessThanOrEqual(half.wasm + 2 * 65_536);
  expect(end.nodes).toBeLessThan(half.nodes * 1.1);
  expect(end.listeners).toBeLessThan(half.listeners * 1.1);
});
