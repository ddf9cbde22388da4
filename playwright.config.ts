import { existsSync } from "node:fs";
import { defineConfig } from "@playwright/test";

// `cargo xtask test` names the browser that it found. Otherwise the system's, or else Playwright's own.
const executablePath = process.env.CHROMIUM ?? ["/usr/bin/chromium-headless-shell", "/usr/bin/chromium"].find(existsSync);

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  // A test often waits, as for the typing pause, so there are more workers than cores.
  workers: "150%",
  // The long tests start first, so that none of them is left to run alone at the end.
  projects: [
    { name: "long", grep: /@long/ },
    { name: "short", grepInvert: /@long/ },
  ],
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    launchOptions: { executablePath },
  },
});
