import { button, example, expect, expectAccessible, expectNoSidewaysScroll, open, test } from "./helpers.ts";

const stepper = (page) => page.getByRole("region", { name: "Steps of the run" });
const memory = (page) => page.getByRole("group", { name: "Memory" });
const box = (page, title) => memory(page).locator(`[data-box="${title}"]`);
const drawn = (page) => expect(memory(page)).toHaveAttribute("aria-busy", "false");

const NODE = "struct node { int value; struct node *next; };";

async function begin(page, source) {
  await open(page, { file_name: "list.c", source, technique: { name: "run" } });
  await button(page, "Step through").click();
  await expect(box(page, "main")).toBeVisible();
}

test("a list's boxes keep their places while it is reversed, and each change is marked", async ({ page }) => {
  await begin(
    page,
    `${NODE}
int main() {
  struct node c = {3, 0}, b = {2, &c}, a = {1, &b};
  struct node *done = 0, *rest = &a;
  while (rest) {
    struct node *after = rest->next;
    rest->next = done;
    done = rest;
    rest = after;
  }
  return 0;
}`,
  );
  const places = () => Promise.all(["a", "b", "c"].map((name) => box(page, name).locator(".memory-outline").boundingBox()));
  const stepUntil = async (sentence) => {
    while (!(await memory(page).textContent()).includes(sentence)) {
      const count = await stepper(page).locator(".stepper-count").textContent();
      await page.keyboard.press("ArrowRight");
      await expect(stepper(page).locator(".stepper-count")).not.toHaveText(count);
      await drawn(page);
    }
  };
  await stepUntil("rest points to a (changed)");
  const first = await places();
  expect(first[0].x).toBeLessThan(first[1].x);
  await stepUntil("next points to a (changed)");
  await expect(box(page, "b").locator(".changed")).toHaveAttribute("data-slot", "next");
  await expect(memory(page).locator(".memory-arrow.changed")).toHaveCount(1);
  await expectAccessible(page);
  await stepUntil("rest is null");
  expect(await places()).toEqual(first);

  await button(page, "Memory").click();
  await expect(memory(page)).toHaveCount(0);
  await expect(stepper(page).locator('[data-variable="rest"]')).toContainText("rest = null");
});

test("a list of 10,000 blocks is folded, is stepped near its end, and fits a phone", async ({ page }) => {
  await begin(
    page,
    `${NODE}
int main() {
  struct node *head = NULL;
  for (int i = 0; i < 10000; i++) {
    struct node *added = malloc(sizeof *added);
    added->value = i;
    added->next = head;
    head = added;
  }
  return 0;
}`,
  );
  await page.keyboard.press("End");
  await expect(box(page, "… 9,990 more")).toBeVisible();
  for (let back = 0; back < 4; back++) await page.keyboard.press("ArrowLeft");
  await expect(stepper(page).locator(".stepper-statement")).toContainText("head = added");
  await expect(box(page, "main").locator(".changed")).toHaveAttribute("data-slot", "head");
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => memory(page).evaluate((it) => it.clientWidth > 0 && it.scrollWidth === it.clientWidth)).toBe(true);
  await expectNoSidewaysScroll(page);
});

test("null, unset and dangling pointers look different, and a string stays text", async ({ page }) => {
  await begin(
    page,
    `int *g() { int x = 1; return &x; }
int main() { int *none = 0, *unset, *gone = g(); char *s = "<b>&amp;"; return 0; }`,
  );
  await page.keyboard.press("End");
  await expect(box(page, "main").locator("[data-slot]")).toHaveText(["nonenull", "unset?", "gonedangling", 's"<b>&amp;"']);
});

test("a use after free ends with a freed pointer and a leaked node", async ({ page }) => {
  await open(page, { file_name: "Pop.c", source: example("Pop.c") });
  await button(page, "Step through").click();
  await expect(box(page, "main")).toBeVisible();
  await page.keyboard.press("End");
  await expect(box(page, "globals").locator("[data-slot]")).toHaveText("topfreed");
  await expect(memory(page).locator(".lost")).toContainText("leaked");
});

test("the picture is not offered without pointers, and waits to be asked for with only arrays", async ({ page }) => {
  await open(page);
  await button(page, "Step through").click();
  await expect(stepper(page).locator('[data-variable="i"]')).toBeVisible();
  await expect(button(page, "Memory")).toHaveCount(0);

  await open(page, { file_name: "Minimum.java", source: example("Minimum.java"), input: "tab = [3, 2, 1, 0]" });
  await button(page, "Step through").click();
  await expect(button(page, "Memory")).toHaveAttribute("aria-pressed", "false");
  await button(page, "Memory").click();
  await expect(memory(page).getByRole("listitem")).toContainText(["tab points to array", "[0] is 3, [1] is 2"]);
});
