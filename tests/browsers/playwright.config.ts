import { defineConfig } from "@playwright/test";

// Playwright only runs these tests. It cannot drive the browsers that people install, so WebDriver does.
export default defineConfig({
  outputDir: "../../test-results/browsers",
  fullyParallel: true,
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: "list",
});
