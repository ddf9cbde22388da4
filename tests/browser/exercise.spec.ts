import { button, choose, editor, example, expect, expectAccessible, expectNoSidewaysScroll } from "./helpers.ts";
import { findings, linkTo, marked, open, saved, settled, shareLink, test } from "./helpers.ts";

const clamp = { source: example("lessons/Clamp.java"), file_name: "Clamp.java", input: "x = 1, low = 0, high = 5" };
const exercise = (questions, more = {}) => ({ ...clamp, technique: { name: "exercise", questions, ...more } });
const card = (page, kind) => page.locator(`[data-question=${kind}]`);
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

async function expectMark(question, outcome, reason) {
  await button(question, "Check").click();
  await expect(question.locator(`[data-outcome=${outcome}]`)).toContainText(reason);
}

async function mend(page, source) {
  await field(page, "Your fix").press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

const typed = [
  ["input", "input", ["x = 0, low = 0, high = 5", "passes"], ["x = 2, low = 0, high = 5", "It fails"]],
  ["line", { line: [12] }, ["13", "a suspect"], ["12", "on line 12"]],
  ["mcds", "mcds", ["{9}", "still fails"], ["{12}", "no others"]],
  ["mcs", { mcs: { set: "", after: "" } }, ["{8, 13}", "corrects, but is not minimal"], ["{13}", "no part of it"]],
  ["refute", { refute: "return >= x" }, ["x = 0, low = 0, high = 5", "never false"], ["x = 9, low = 0, high = 5", "is false"]],
];

test("each typed question is answered wrongly, then rightly", async ({ page }) => {
  await open(page, exercise(typed.map(([, ask]) => ({ ask }))));
  for (const [kind, , [wrong, whyWrong], [right, whyRight]] of typed) {
    const question = card(page, kind);
    await question.getByRole("textbox").fill(wrong);
    await expectMark(question, "wrong", whyWrong);
    await question.getByRole("textbox").fill(right);
    await expect(question.locator("[data-outcome]")).toHaveCount(0);
    await expectMark(question, "right", whyRight);
  }
});

test("a set is judged by a choice, and a line is picked by a click", async ({ page }) => {
  await open(page, exercise([{ ask: { mcs: { set: "{8, 13}", after: "" } } }, { ask: { line: [12] } }]));
  await page.getByLabel("It is an MCS").check();
  await expectMark(card(page, "mcs"), "wrong", "not minimal");
  await page.getByLabel("It corrects, but is not minimal").check();
  await expectMark(card(page, "mcs"), "right", "{13} is enough");
  await page.locator(".cm-lineNumbers").getByText("12", { exact: true }).click();
  await expectMark(card(page, "line"), "right", "line 12");
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.type("x");
  await expect(editor(page)).toContainText("int clamp");
});

test("a fix is judged by the exercise's contract, and handed in with the hints used", async ({ page, stranger }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await open(page, exercise([{ ask: "mend", hints: [`First ${markup}`, "Second"] }], { title: markup }));
  await button(page, "Hint 1 of 2").click();
  await expect(findings(page)).toContainText(`First ${markup}`);
  await expect(findings(page)).not.toContainText("Second");
  await mend(page, clamp.source.replace("\\result == x", "true"));
  await expectMark(card(page, "mend"), "wrong", "set aside");
  const mended = clamp.source.replace("x > low)", "x > high)");
  await mend(page, mended);
  await expectMark(card(page, "mend"), "right", "holds");
  await field(page, "Your name").fill(markup);
  await expectAccessible(page);

  const { technique } = JSON.parse((await saved(page, () => button(page, "Save the hand-in").click())).text);
  expect(technique).toMatchObject({ student: markup, questions: [{ answer: mended, hints_used: 1, tries: 2 }] });
  const lecturer = await stranger(await field(page, "Hand-in link").inputValue());
  await expect(field(lecturer, "Your name")).toHaveValue(markup);
  await expect(lecturer.locator("main img")).toHaveCount(0);
  await expectMark(card(lecturer, "mend"), "right", "holds");

  await page.reload();
  await expect(field(page, "Your fix")).toContainText("if (x > high)");
  await page.setViewportSize({ width: 390, height: 844 });
  await expectNoSidewaysScroll(page);
});

test("an author is warned, and shares an exercise", async ({ page, stranger }) => {
  await open(page, { ...clamp, source: clamp.source.replace("x > low) {", "x > low) { // the bug") });
  await choose(page, "File", "Make an exercise");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("The comment on line 12 may give the fault away");
  await expect(dialog).toContainText("A link cannot keep a secret");
  await dialog.getByRole("group", { name: "Pick the faulty line" }).getByText("Pick the faulty line").click();
  await field(page, "Faulty lines").fill("99");
  await expect(dialog.getByRole("alert")).toContainText("one of the program's");
  await field(page, "Faulty lines").fill("12");
  const student = await stranger(await field(page, "Exercise link").inputValue());
  await expect(student.locator("[data-question]")).toHaveCount(3);
  await expect(student.locator("svg[data-graph]")).toHaveCount(0);
});

test("any analysis is shared with its findings hidden", async ({ page, stranger }) => {
  await open(page);
  await button(page, "Share").click();
  await page.getByText("Hide the findings").click();
  await expect(findings(page)).toContainText("hidden");
  const student = await stranger(await field(page, "Link").inputValue());
  await expect(findings(student)).not.toContainText("Fails");
  expect(await marked(student, "mcs")).toEqual([]);
  await button(student, "Show the findings").click();
  await expect(findings(student)).toContainText("Fails");
});

test("the page plants faults", async ({ page }) => {
  await open(page, { source: example("Distance.java"), file_name: "Distance.java" });
  await choose(page, "More", "Plant");
  await expect(page.locator("[data-variant]")).toHaveCount(5);
  await settled(page);
  const { variants } = JSON.parse((await saved(page, () => button(page, "Save the key").click())).text);
  await button(page, "Try it as a student").first().click();
  await mend(page, example("Distance.java"));
  await expectMark(card(page, "mend"), "right", "holds");
  await field(page, "Answer 2").fill(String(variants[0].line));
  await expectMark(card(page, "line"), "right", "The fault is on line");
});

test("an exercise's link reopens with its answers, which are one draft and are not shared", async ({ page, context, stranger }) => {
  const lab = exercise([{ ask: "input" }, { ask: "mend" }], { title: "Lab 2" });
  await open(page, lab);
  await field(page, "Answer 1").fill("x = 1");
  await expect(button(page, "Save the hand-in")).toBeDisabled();
  expect(page.url()).toContain(linkTo(lab));

  const again = await context.newPage();
  await again.goto(page.url());
  await expect(field(again, "Answer 1")).toHaveValue("x = 1");
  await mend(again, "// mine");
  expect((await saved(again, () => choose(again, "File", "Save the program"))).text).toBe("// mine");
  await expect(field(await stranger(await shareLink(again)), "Answer 1")).toHaveValue("");
  await choose(again, "File", "Drafts");
  await expect(again.getByRole("dialog").locator("li b")).toHaveText(["Lab 2"]);

  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(field(page, "Your fix")).toHaveText("// mine");

  const framed = await context.newPage();
  await framed.goto(`./?embed${linkTo(lab)}`);
  await expect(field(framed, "Your fix")).toHaveText("// mine");
});

test("a browser that keeps nothing says so before the first answer", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("blocked"); } }));
  await page.goto(`./?embed${linkTo(exercise([{ ask: "input" }]))}`);
  await expect(findings(page)).toContainText("does not let the page keep your answers");
});

test("the author's form outlives its dialog and a try, and edits an exercise", async ({ page, stranger }) => {
  await open(page, clamp);
  await choose(page, "File", "Make an exercise");
  await field(page, "Title").fill("Week 3");
  await page.getByText("Pick the faulty line").click();
  await page.keyboard.press("Escape");
  await choose(page, "File", "Make an exercise");
  await field(page, "Faulty lines").fill("12");
  const editing = await stranger(await field(page, "Exercise link").inputValue());
  await choose(editing, "File", "Edit the exercise");
  await expect(field(editing, "Faulty lines")).toHaveValue("12");

  await page.getByText("Seal it").click();
  await expect(button(page, "Save the key")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Try it as a student").click();
  await field(page, "Answer 2").fill("12");
  await expectMark(card(page, "line"), "pending", "Your lecturer will mark it");
  await choose(page, "File", "Edit the exercise");
  await expect(field(page, "Title")).toHaveValue("Week 3");
  await expect(field(page, "Faulty lines")).toHaveValue("12");
});

test("a student has the tools that the author allows, and writes an input of several lines", async ({ page }) => {
  const source = example("Largest.c");
  await open(page, {
    source,
    file_name: "Largest.c",
    tests: example("Largest.tests.json"),
    reference: source.replace("highest = 0", "highest = -273"),
    technique: { name: "exercise", questions: [{ ask: "input" }, { ask: "mend" }], tools: ["stepper", "graph", "spectrum"] },
  });
  await field(page, "Answer 1").fill("3\n-1 -2 -3");
  await expectMark(card(page, "input"), "right", "It fails");
  await button(page, "Tests").click();
  await expect(page.getByRole("group", { name: "Tests" })).toContainText("highest: ");
  await button(page, "Spectrum").click();
  await expect(page.getByRole("group", { name: "Coverage" })).toContainText("highest = reading");
  await button(page, "Graph and steps").click();
  await field(page, "Run the program on").fill("1 7");
  await button(page, "Run").click();
  await button(page, "Last step").click();
  await expect(page.getByRole("region", { name: "Steps of the run" })).toContainText("highest: 7");
  await expect(page.locator("svg[data-graph]")).toContainText("iteration 1");
  await expectAccessible(page);
});
