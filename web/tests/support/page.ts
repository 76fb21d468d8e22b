import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

const EXAMPLES = resolve(import.meta.dirname, "../../../examples");
const KATA = resolve(process.env.KATA ?? resolve(EXAMPLES, "../target/debug/kata"));

/** Opens the built page from the disk, and fails on any error that it does not catch. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(new URL("../../dist/kata.html", import.meta.url).href);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export function example(name: string): Buffer {
  return readFileSync(resolve(EXAMPLES, name));
}

/** What the command line prints, run among the examples. */
export function jsonLines(...args: string[]): Record<string, unknown>[] {
  const { stdout, error } = spawnSync(KATA, args, { cwd: EXAMPLES, encoding: "utf8" });
  if (error) throw error;
  const lines = stdout.trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Record<string, unknown>);
}
