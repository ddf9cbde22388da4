// The worker has less stack than the command line, so each limit is tried there too.

import { expect, findings, open, test } from "./helpers.ts";

const chain = (operator, count) => Array.from({ length: count }, () => "x").join(` ${operator} `);
const failing = (body) => `//@ ensures \\result == -1;\nint f(int x) {\n${body}\n}`;

const WITHIN = {
  "nested statements": failing(`${"if (x > 0) ".repeat(250)}x = x + 1;\nreturn x;`),
  "nested brackets": failing(`return ${"(".repeat(250)}x${" + 1)".repeat(250)};`),
  "a long sum": failing(`return ${chain("+", 590)};`),
  "a long condition": failing(`if (${chain("> 0 &&", 590)} > 0) x = 2;\nreturn x;`),
  "deep calls": `int g(int n) { return n == 0 ? 0 : g(n - 1); }\n${failing("return g(9990);")}`,
};

for (const [name, source] of Object.entries(WITHIN)) {
  test(`the stack holds for ${name}`, async ({ page }) => {
    const technique = { name: "locate", deviations: name === "deep calls" ? 0 : 1, mcs_size: name === "deep calls" ? 0 : 1 };
    await open(page, { source, language: "java", input: "x = 1", technique });
    await expect(findings(page)).toContainText("Fails for x = 1");
    await expect(page.locator("svg[data-graph] [data-line]").first()).toBeAttached();
    // Without an input, the program goes through the model checker's encoder too.
    await open(page, { source: source.replace("== -1", "!= -12345"), language: "java", technique: { name: "check" } });
    await expect(page.locator(".problem")).toHaveCount(0);
  });
}

const macros = Array.from({ length: 40 }, (_, level) => `#define A${level + 1} A${level}, A${level}`).join("\n");
const BEYOND = {
  source: [{ source: `int main() {\n${"  ;\n".repeat(270_000)}}` }, "refused", "1 MiB"],
  nesting: [{ source: `int main() { return ${"(".repeat(300)}1${")".repeat(300)}; }` }, "refused", "limit of 256"],
  macros: [{ source: `#define A0 1\n${macros}\nint main() { return (A40); }` }, "refused", "million tokens"],
  "array cells": [{ source: "int a[1000001];\nint main() { return 0; }" }, "refused", "1000000 array cells"],
  tests: [{ source: "int f(int x) { return x; }", tests: `x\n${"1\n".repeat(100_001)}` }, "refused", "100,000"],
  "the bound": [{ source: "int main() { return 0; }", unwind: 10_001 }, "refused", "at most 10000"],
  steps: [{ source: "int main() { for (;;); }" }, "done", "5 million steps"],
  "call depth": [{ source: "int f() { return f(); }\nint main() { return f(); }" }, "done", "limit of 10000"],
  output: [{ source: 'int main() { for (;;) printf("%100d", 1); }' }, "done", "1 MiB"],
};

for (const [name, [request, status, message]] of Object.entries(BEYOND)) {
  test(`the limit on ${name} is named`, async ({ page }) => {
    await open(page, { language: "c", technique: { name: "run" }, ...request }, status);
    await expect(page.locator("main")).toContainText(message);
  });
}
