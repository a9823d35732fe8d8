// The browser tests. scripts/test-page builds what they need, and runs them.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    launchOptions: { executablePath: process.env.GRUNDY_CHROMIUM, args: ["--disable-gpu"] },
  },
  // What does not depend on how the engine is reached is tested once.
  projects: [{ name: "server" }, { name: "static", testIgnore: /access|lessons|touch/ }],
});
