// A sealed homework for a class, from the class list to the marks.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { inflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { button, choose, expect, expectAccessible, expectNoSidewaysScroll, linkTo, open, saved, settled, test } from "./helpers.ts";

const FAULTLINE = process.env.FAULTLINE ?? "target/debug/faultline";
const MARKUP = "=1+1 <img src=x>";
const SOURCE = `class Fare {
    //@ requires 0 <= km && km <= 500;
    //@ ensures km <= 40 ==> \\result == 3;
    //@ ensures km > 40 ==> \\result == 3 + km - 40;
    int fare(int km) {
        int price = 3;
        if (km > 40) {
            price = price + km - 40;
        }
        return price;
    }
}`;

const names = Array.from({ length: 60 }, (_, index) => (index === 7 ? MARKUP : `Student é${index}`));
const decoded = (link) => JSON.parse(inflateRawSync(Buffer.from(link.split("#v1/")[1], "base64url")).toString());
const upload = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

async function pick(page, picker, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), picker()]);
  await chooser.setFiles(files);
}

/** The sheets have one line for each row. */
function rows(sheet) {
  const cells = (line) => [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, cell]) => cell.replace(/^"|"$/g, ""));
  const [heading, ...body] = sheet.trim().split("\n").map(cells);
  return body.map((row) => Object.fromEntries(heading.map((title, column) => [title, row[column]])));
}

function handIn(variant, student, isRight, handedIn = 1) {
  const request = decoded(variant.link);
  const { solution } = decoded(variant.key).technique;
  const mended = solution ?? SOURCE.replace(/\b(fare|price)\b/g, (name) => request.technique.names.find((it) => it.startsWith(name)));
  const answers = isRight ? [`km = ${variant.input.km}`, String(variant.line), mended] : ["km = -1", "5", variant.source];
  request.technique.questions.forEach((question, index) => (question.answer = answers[index]));
  Object.assign(request.technique, { student, handed_in: handedIn });
  return request;
}

/** Student 0 is missing, 1 copies 2, 3 hands in twice, and 4's file is cut. Of the others, every fifth is right. */
function moodleZip(variants, ownWork) {
  const files = { "../outside.txt": Buffer.from("x") };
  const put = (index, kind, name, text) => (files[`${names[index]}_${900 + index}_assignsubmission_${kind}/${name}`] = Buffer.from(text));
  const file = (index, request, name = "a.json") => put(index, "file", name, JSON.stringify({ faultline: 1, ...request }));
  file(1, handIn(variants[2], names[1], true));
  file(3, handIn(variants[3], names[3], true, 2));
  file(3, handIn(variants[3], names[3], false, 1), "b.json");
  put(4, "file", "a.json", JSON.stringify({ faultline: 1, ...handIn(variants[4], names[4], true) }).slice(0, 300));
  put(5, "file", "a.json", ownWork);
  for (const index of [2, ...[...names.keys()].slice(6)]) {
    const request = handIn(variants[index], names[index], index % 5 === 0);
    if (index % 2) file(index, request);
    else put(index, "onlinetext", "onlinetext.html", `<p>Hello; here it is: https://example.org/${linkTo(request)}</p><p>Bye</p>`);
  }
  return zipSync(files);
}

test("a sealed homework for 60 gets the same marks in the page as from grade @long", async ({ page, stranger }, testInfo) => {
  test.slow();
  await open(page, { source: SOURCE, file_name: "Fare.java", technique: { name: "plant" } });
  await button(page, "Questions…").click();
  await page.getByText("Seal it").click();
  await page.getByRole("group", { name: "Mend the program" }).getByLabel("Points").fill("3");
  await button(page, "Done").click();
  const roster = `\uFEFFFull name;Email address\r\n${names.map((name, index) => `${name};s${index}@example.org\r\n`).join("")}`;
  await pick(page, () => button(page, "Class list…").click(), upload("class.csv", roster));
  await expect(page.locator("[data-variant]")).toHaveCount(60, { timeout: 120_000 });
  await settled(page);
  const key = (await saved(page, () => button(page, "Save the key").click())).text;
  const links = rows((await saved(page, () => button(page, "Save the links").click())).text);
  const { variants } = JSON.parse(key);
  expect(links.map((row) => row.name)).toEqual(names.with(7, `'${MARKUP}`));

  const student = await stranger(links[5].link);
  await student.getByRole("textbox", { name: "Answer 2" }).fill(String(variants[5].line));
  await student.getByRole("textbox", { name: "Your name" }).fill(names[5]);
  const ownWork = (await saved(student, () => button(student, "Save the hand-in").click())).text;
  for (const given of [JSON.parse(ownWork), ...links.map((row) => decoded(row.link))]) {
    expect(given).toMatchObject({ reference: "", input: "", seed: 0 });
    expect(given.technique.questions).toMatchObject([{ hints: [] }, { ask: { line: [] }, hints: [] }, { hints: [] }]);
    expect(given.technique.solution).toBeUndefined();
  }

  const zip = moodleZip(variants, ownWork);
  await pick(page, () => choose(page, "File", "Open…"), [upload("key.json", key), upload("moodle.zip", zip)]);
  const dialog = page.getByRole("dialog", { name: "Mark hand-ins" });
  await expect(dialog.locator("[data-marking=done]")).toBeVisible({ timeout: 180_000 });
  await expect(dialog.getByRole("list", { name: "To look at" }).getByRole("listitem")).toHaveText([
    `Handed in nothing (1): ${names[0]}`,
    `Handed in more than once (1): ${names[3]}`,
    `Did another's variant (1): ${names[1]}`,
    `Could not be marked (2): moodle.zip/../outside.txt; ${names[4]}`,
  ]);
  await expect(dialog.getByRole("region", { name: "Commonest wrong answers" })).toContainText("km = -1");
  await expect(dialog.locator("img")).toHaveCount(0);
  const inPage = rows((await saved(page, () => button(page, "Save the marks").click())).text);
  const forMoodle = (await saved(page, () => button(page, "For Moodle").click())).text;
  const counted = (name) => inPage.filter((row) => row.student === name && row.counted === "yes").map((row) => row.mark);
  expect([0, 1, 2, 3, 4, 5, 10, 11].map((index) => counted(names[index]))).toEqual([[], [], ["0"], ["5"], [], ["1"], ["5"], ["0"]]);

  writeFileSync(testInfo.outputPath("key.json"), key);
  writeFileSync(testInfo.outputPath("moodle.zip"), zip);
  const grade = (...options) =>
    spawnSync(resolve(FAULTLINE), ["grade", "key.json", "moodle.zip", ...options], { cwd: testInfo.outputPath(), encoding: "utf8" }).stdout;
  // Only the command line diagnoses every wrong fix.
  expect(rows(grade()).map((row) => Object.assign(row, { "likeliest lines": "", repair: "", link: "" }))).toEqual(inPage);
  expect(grade("--format", "moodle").trim()).toBe(forMoodle.trim());

  await button(dialog, names[1]).click();
  await expect(dialog.getByRole("group", { name: "Mend" })).toContainText("Right.");
  await dialog.getByText("This hand-in counts").click();
  await dialog.getByRole("group", { name: "Mend" }).getByRole("textbox").fill("1.5");
  const decided = rows((await saved(page, () => button(page, "For Moodle").click())).text);
  expect(decided.find((row) => row.Identifier === "Participant 901").Grade).toBe("3.5");
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await expectNoSidewaysScroll(page);
});
