// The graph as it is rendered: what is in view, how large its text is, and that nothing lies on a node.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { button, choose, example, expect, open, openExample, saved, settled, test } from "./helpers.ts";

const graph = (page) => page.locator("svg[data-graph]");

/** Runs in the page. The size of the smallest label on the screen, and how far the graph sticks out of its window. */
function measure(svg) {
  const sizes = [...svg.querySelectorAll(".figure-label")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
  );
  const [own, window] = [svg, svg.closest(".figure-window")].map((element) => element.getBoundingClientRect());
  const bottom = Math.min(window.bottom, innerHeight);
  const excess = Math.max(window.left - own.left, own.right - window.right, window.top - own.top, own.bottom - bottom);
  return { smallest: Math.round(Math.min(...sizes) * 100) / 100, isInView: excess <= 0 };
}

/** The measures once the graph has been laid out for its present room, which a resize delays a little. */
async function measured(page) {
  await page.waitForTimeout(200);
  await expect(page.locator(".figure-view")).toHaveAttribute("aria-busy", "false");
  return graph(page).evaluate(measure);
}

async function expectWhole(page, least) {
  await expect(async () => {
    const { smallest, isInView } = await measured(page);
    expect(isInView).toBe(true);
    expect(smallest).toBeGreaterThanOrEqual(least);
  }).toPass({ timeout: 20_000 });
}

test("all of Minimum's graph is in view as it opens, with its iterations side by side", async ({ page }) => {
  await open(page);
  await openExample(page, "Minimum.java");
  await expectWhole(page, 11);
  await expect(graph(page).locator('[aria-expanded="false"]')).toHaveCount(0);
  const [first, second] = await Promise.all(["11:1", "11:2"].map((at) => page.locator(`[data-at="${at}"]`).boundingBox()));
  expect(second.y).toBeCloseTo(first.y);
  expect(second.x).toBeGreaterThan(first.x + first.width);
});

test("on a small projector, each classic example is wholly in view when it fills the window @long", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await open(page);
  await button(page, "Projector mode").click();
  for (const name of ["AbsMinus", "Minimum", "SquareRoot", "Sum", "BubbleSort", "Power"]) {
    await openExample(page, `${name}.java`);
    await page.keyboard.press("f");
    await expect(button(page, "Examples")).toBeHidden();
    await test.step(name, () => expectWhole(page, 14));
    await page.keyboard.press("Escape");
  }
});

test("projector mode never makes a figure's text smaller @long", async ({ page }) => {
  await open(page);
  for (const name of ["AbsMinus.java", "Minimum.java", "Signature.java"]) {
    await openExample(page, name);
    for (const [width, height, fills] of [[1280, 720, false], [1366, 768, false], [1920, 1080, false], [1366, 768, true]]) {
      await page.setViewportSize({ width, height });
      const sizes = [];
      for (let mode = 0; mode < 2; mode++) {
        if (fills) await page.keyboard.press("f");
        sizes.push((await measured(page)).smallest);
        if (fills) await page.keyboard.press("f");
        await button(page, "Projector mode").click();
      }
      expect(sizes[1], `${name} at ${width}×${height}`).toBeGreaterThanOrEqual(sizes[0]);
    }
  }
});

test("a state machine opens whole: readable on a laptop, and uncropped on a phone", async ({ page }) => {
  await open(page);
  await openExample(page, "ListIterator.java");
  await expectWhole(page, 11);
  await page.setViewportSize({ width: 390, height: 844 });
  await button(page, "Figure").click();
  await expectWhole(page, 8);
});

/** A program of nested loops, tests, jumps and calls, which fails at its end. */
function generated(seed) {
  let state = seed * 7919 + 13;
  const pick = (count) => (state = (state * 48271) % 2147483647) % count;
  const block = (depth, inLoop) => Array.from({ length: 1 + pick(3) }, () => statement(depth, inLoop)).join("\n");
  const statement = (depth, inLoop) => {
    const [condition, counter] = [`(s + t) % ${2 + pick(3)} == 0`, `i${depth}`];
    const kinds = [
      () => `s = s + ${pick(9)};`,
      () => `t = twice(s) - t;`,
      () => `if (${condition}) ${inLoop ? ["break", "continue"][pick(2)] : "s++"};`,
      () => `if (${condition}) {\n${block(depth - 1, inLoop)}\n} else {\n${block(depth - 1, inLoop)}\n}`,
      () => `for (int ${counter} = 0; ${counter} < ${2 + pick(2)}; ${counter}++) {\n${block(depth - 1, true)}\n}`,
    ];
    return kinds[depth ? Math.min(pick(7), 4) : pick(3)]();
  };
  return `int twice(int x) { return 2 * x; }\nvoid f(int s) {\nint t = 1;\n${block(2, false)}\nassert(s == -99);\n}`;
}

/** Runs in the page. The nodes that another node, or an edge, lies on. */
function collisions(svg) {
  const boxes = [...svg.querySelectorAll("[data-node]")].map((node) =>
    [...node.querySelectorAll(".figure-outline, .figure-target")].at(-1).getBBox(),
  );
  const holds = (box, { x, y }) => x > box.x + 1 && x < box.x + box.width - 1 && y > box.y + 1 && y < box.y + box.height - 1;
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const points = [...svg.querySelectorAll(".figure-shaft")].flatMap((shaft) =>
    // An edge may start just inside the corner of its own node.
    Array.from({ length: Math.floor(shaft.getTotalLength() / 6) - 1 }, (_, step) => shaft.getPointAtLength(6 * step + 12)),
  );
  const isHit = (box, index) => points.some((it) => holds(box, it)) || boxes.slice(0, index).some((it) => overlap(box, it));
  return { nodes: boxes.length, hit: boxes.flatMap((box, index) => (isHit(box, index) ? [index] : [])) };
}

test("in generated programs no two nodes overlap, and no edge crosses a node @long", async ({ page }) => {
  let nodes = 0;
  for (let seed = 1; seed <= 12; seed++) {
    await open(page, { file_name: "f.c", source: generated(seed), entry: "f", input: "s = 2", technique: { name: "check" } });
    await expect(page.locator(".cm-content")).toContainText(generated(seed).split("\n")[3]);
    if (seed % 2) await page.keyboard.press("f");
    await measured(page);
    const found = await graph(page).evaluate(collisions);
    expect(found.hit, generated(seed)).toEqual([]);
    nodes += found.nodes;
    await page.keyboard.press("Escape");
  }
  expect(nodes).toBeGreaterThan(150);
});

test("the picture keeps its zoom, its place and its open folds while the user types", async ({ page }) => {
  await open(page, { file_name: "SquareRoot.java", source: example("SquareRoot.java").replace("50", "200") });
  await graph(page).locator('[aria-expanded="false"]').first().click();
  await expect(button(page, "Fold as at first")).toBeVisible();
  await measured(page);
  for (let press = 0; press < 3; press++) await button(page, "Zoom in").click();
  const place = async () => [await graph(page).boundingBox(), await graph(page).locator("[data-node]").count()];
  const before = await place();
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("End");
  await page.keyboard.type("\n");
  await expect(graph(page).locator('[data-line="6"]')).toContainText("200");
  await settled(page);
  await expect.poll(place).toEqual(before);
});

test("values appear by a switch, with an MCS's corrected value beside them", async ({ page }) => {
  await open(page);
  await expect(graph(page).locator(".figure-value")).toHaveCount(0);
  await button(page, "Values").click();
  await expect(graph(page).locator('[data-at="9"] :is(.figure-value, .figure-correction)')).toHaveText(["2", "→ 1"]);
});

test("the graph and the table are saved for LaTeX as they are on the screen, and compile", async ({ page }, info) => {
  await open(page);
  await openExample(page, "BubbleSort.java");
  await measured(page);
  const picture = await saved(page, () => button(page, "TikZ").click());
  const svg = await saved(page, () => button(page, "SVG").click());
  const conditions = await graph(page).locator("path.figure-outline").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  expect(conditions.length).toBeGreaterThan(1);
  for (const outline of conditions) {
    expect(svg.text).toContain(outline);
    expect(picture.text).toContain(`(${outline.match(/^M(\d+) (\d+)/).slice(1)})`);
  }
  const table = await saved(page, () => choose(page, "Export", "Tables as LaTeX"));
  expect(table.text).toContain(String.raw`end\textsubscript{0}\ =\ a.length`);

  test.skip(spawnSync("pdflatex", ["--version"]).status !== 0, "LaTeX is not installed");
  for (const { name, text } of [picture, table]) {
    writeFileSync(info.outputPath(name), text);
    const run = spawnSync("pdflatex", ["-halt-on-error", name], { cwd: info.outputPath(), encoding: "utf8" });
    expect(run.stdout).toContain("Output written");
  }
});
