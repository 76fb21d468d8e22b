import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "line",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { launchOptions: { executablePath } },
});
