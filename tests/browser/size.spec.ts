import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { DIST } from "./server.ts";

// A first visit loads every file, since the service worker stores them all.
test("the site is under 1.5 MB gzipped", () => {
  test.skip(Boolean(process.env.UNOPTIMISED), "the site was built with --dev");
  const files = readdirSync(DIST, { recursive: true }).map((name) => join(DIST, name));
  const sizes = files.filter((file) => statSync(file).isFile()).map((file) => gzipSync(readFileSync(file)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The site is ${Math.round(total / 1000)} kB gzipped.`);
  expect(total).toBeLessThan(1_500_000);
});
