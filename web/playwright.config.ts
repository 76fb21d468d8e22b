import { defineConfig } from "@playwright/test";
import { browserPath } from "./tests/support/browsers";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "line",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { launchOptions: { executablePath: browserPath("CHROMIUM", "chromium") } },
});
