import { readFileSync, readdirSync } from "node:fs";
import { button, editor, expect, expectAccessible, expectNoSidewaysScroll, findings } from "./helpers.ts";
import { open, settled, shareLink, test } from "./helpers.ts";

const folder = new URL("../../examples/lessons/", import.meta.url);
const lessons = readdirSync(folder)
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name: name.slice(0, -3), text: readFileSync(new URL(name, folder), "utf8") }))
  .filter(({ text }) => text.includes("```setup"));

const band = (page) => page.getByRole("region", { name: "Lesson" });

const MARKUP = `<img src=x onerror="document.title='run'"><script>document.title='run'</script>`;
const OWN = `# Mine ${MARKUP}

## Step ${MARKUP}

\`\`\`setup
program: half.c
technique: check
findings: hidden
\`\`\`

${MARKUP} **${MARKUP}** [click](javascript:alert) [far](//elsewhere.invalid/a.md)

### Answer

It fails.
`;
const HALF = "//@ ensures 2 * \\result == n;\nint half(int n) { return n / 2; }\n";

function pick(page, files) {
  const list = Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
  return page.locator("input[type=file]").setInputFiles(list);
}

for (const { name, text } of lessons) {
  test(`the lesson ${name} can be walked to its end with a clicker`, async ({ page }) => {
    await page.goto(`./?learn=${name}`);
    let title;
    for (const [index, [, step]] of [...text.matchAll(/^(?:## (.*)|### Answer)$/gm)].entries()) {
      if (index > 0) await page.keyboard.press("PageDown");
      title = step ?? title;
      await expect(band(page).getByRole("heading", { level: 2 })).toHaveText(title);
      await expect(band(page).getByText("· Answer")).toHaveCount(step ? 0 : 1);
      await settled(page);
    }
    await button(page, "Finish").click();
    await expect(page.getByRole("dialog", { name: "Learn" })).toBeVisible();
  });
}

test("Learn leads to a lesson, whose answer waits for a key press", async ({ page }) => {
  await open(page);
  await button(page, "Learn").click();
  await expectAccessible(page);
  await button(page, "Loops: Minimum").click();
  await expect(editor(page)).toContainText("int minimum");
  await settled(page);
  await expect(findings(page)).toContainText("hidden");
  await page.keyboard.press("ArrowRight");
  await expect(findings(page)).toContainText("Fails for tab = [3, 2, 1, 0]");
  await expect(page.locator(".lecture > li")).toHaveCount(1);
  await expectAccessible(page);
  await page.keyboard.press("ArrowLeft");
  await expect(findings(page)).toContainText("hidden");

  await button(page, "Glossary").click();
  await expect(page.getByRole("dialog")).toContainText("minimal correction set");
  await button(page, "the papers").click();
  await expect(page.getByRole("dialog")).toContainText("Collavizza");
  await page.keyboard.press("Escape");

  await page.setViewportSize({ width: 390, height: 844 });
  await expectNoSidewaysScroll(page);
  await page.goBack();
  await expect(band(page)).toHaveCount(0);
  await expect(editor(page)).toContainText("absMinus");
});

test("a lecturer's lesson opens from files, and its markup stays text", async ({ page }) => {
  await open(page);
  await pick(page, { "mine.md": OWN });
  await expect(page.getByText("The lesson needs half.c")).toBeVisible();
  await pick(page, { "mine.md": OWN.replace("technique", "colour"), "half.c": HALF });
  await expect(page.getByText("Line 7: There is no setting")).toBeVisible();

  await pick(page, { "mine.md": OWN, "half.c": HALF });
  await expect(band(page)).toContainText(`${MARKUP} ${MARKUP} click far`);
  await expect(band(page).locator("img, script, a")).toHaveCount(0);
  await settled(page);
  await expect(findings(page)).not.toContainText("Fails");
  await button(page, "Show the answer").click();
  await expect(findings(page)).toContainText("Fails for n = ");
  await button(page, "Go back").click();
  await button(page, "far").click();
  await expect(page.getByText("The lesson needs a.md")).toBeVisible();
  await expect(page).not.toHaveTitle("run");
});

test("a course opens from a path on the site", async ({ page }) => {
  const files = { "course.md": "# Autumn\n\n- [Week 1](week1/mine.md)", "week1/mine.md": OWN, "week1/half.c": HALF };
  for (const [path, body] of Object.entries(files)) {
    await page.route(`**/faultline/own/${path}`, (route) => route.fulfill({ body }));
  }
  await page.goto("./?open=own/course.md");
  await button(page, "Week 1").click();
  await expect(editor(page)).toContainText("int half");
  await button(page, "far").click();
  await expect(page.getByText("is not on this site")).toBeVisible();
  await page.keyboard.press("PageDown");
  await button(page, "Finish").click();
  await expect(page.getByRole("dialog", { name: "Autumn" })).toBeVisible();
});

const ASKING = `# Halves\n## Look\n\`\`\`setup\nprogram: half.c\n\`\`\`
| Test | Means |\n|---|---|\n| \`a || b\` | either |

1. First

Then:

2. [Second](https://example.org/a_(b))

### Answer:
Odd ones.\n## Mend\n\`\`\`setup\nask: mend\n\`\`\`\n## Rest\n\`\`\`setup\ntechnique: check\n\`\`\``;

async function hostLesson(context) {
  const files = { "course.md": "# Autumn\n\n[Halves](halves.md)", "halves.md": ASKING, "half.c": HALF };
  for (const [name, body] of Object.entries(files)) await context.route(`**/own/${name}`, (route) => route.fulfill({ body }));
}

test("a lesson is read as CommonMark", async ({ page, context }) => {
  await hostLesson(context);
  await page.goto("./?open=own/halves.md");
  await expect(band(page).locator("td")).toHaveText(["a || b", "either"]);
  await expect(band(page).locator("ol").last()).toHaveAttribute("start", "2");
  await expect(band(page).getByRole("link")).toHaveAttribute("href", "https://example.org/a_(b)");
  await expect(band(page)).not.toContainText("Odd ones");
});

test("a lesson keeps its step and its answers, offline too, and its course shows it done", async ({ page, context }) => {
  const fix = (tab) => tab.getByRole("textbox", { name: "Your fix" });
  const expectKept = async (tab) => {
    await expect(band(tab)).toContainText("Step 2 of 3");
    await expect(fix(tab)).toContainText("// mine");
  };
  await hostLesson(context);
  await page.goto("./?open=own/course.md");
  await button(page, "Halves").click();
  await button(page, "Show the answer").click();
  await button(page, "Next step").click();
  await fix(page).pressSequentially("// mine");
  await button(page, "Go back").click();
  await button(page, "Next step").click();
  await expectKept(page);
  expect(page.url()).toMatch(/\?open=own\/halves\.md&step=2$/);
  await page.reload();
  await expectKept(page);
  await page.goBack();
  await expect(band(page)).toHaveCount(0);
  await page.goForward();
  await expectKept(page);

  await context.route("**/own/*", (route) => route.abort());
  for (const address of [page.url(), await shareLink(page)]) {
    const later = await context.newPage();
    await later.goto(address);
    await expectKept(later);
  }
  await button(page, "Next step").click();
  await button(page, "Finish").click();
  await expect(page.getByRole("dialog", { name: "Autumn" })).toContainText("done");
});

test("a lesson from files outlives a reload", async ({ page }) => {
  await open(page);
  await pick(page, { "halves.md": ASKING, "half.c": HALF });
  await button(page, "Show the answer").click();
  await page.reload();
  await expect(band(page)).toContainText("Odd ones");
});

test("the lesson on pointers offers the picture of memory where it asks for it", async ({ page }) => {
  for (const [step, sentence] of [[1, "head points to node"], [5, "top is freed"]] as const) {
    await page.goto(`./?learn=pointers&step=${step}`);
    await settled(page);
    await button(page, "Step through").click();
    await expect(page.locator('[data-box="main"]')).toBeVisible();
    await button(page, "Last step").click();
    await expect(page.getByRole("group", { name: "Memory" })).toContainText(sentence);
  }
});
