import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./helpers.ts";
import { DIST } from "./server.ts";

test("the whole site is under 3.5 MB gzipped", () => {
  test.skip(Boolean(process.env.UNOPTIMISED), "the site was built with --dev");
  const paths = readdirSync(DIST, { recursive: true }).map((name) => join(DIST, name));
  const files = paths.filter((file) => statSync(file).isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
  console.log(`Gzipped, the site is ${Math.round(bytes / 1000)} kB.`);
  expect(bytes).toBeLessThan(3_500_000);
});
