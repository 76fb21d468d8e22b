import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

const EXAMPLES = resolve(import.meta.dirname, "../../../examples");
const KATA = resolve(process.env.KATA ?? resolve(EXAMPLES, "../target/debug/kata"));

export const PAGE = new URL("../../dist/kata.html", import.meta.url);

/** Opens the built page from the disk, and fails on any error that it does not catch. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(PAGE.href);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export function example(name: string): Buffer {
  return readFileSync(resolve(EXAMPLES, name));
}

/** What the command line prints, run among the examples. */
export function kata(...args: string[]): string {
  const { stdout, error } = spawnSync(KATA, args, { cwd: EXAMPLES, encoding: "utf8" });
  if (error) throw error;
  return stdout;
}

export function jsonLines(...args: string[]): Record<string, unknown>[] {
  const lines = kata(...args)
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line) as Record<string, unknown>);
}

export async function openView(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation").getByRole("button", { name }).click();
}

/** The text of the file that a button downloads. */
export async function downloaded(page: Page, name: string): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name, exact: true }).click();
  return readFileSync(await (await download).path(), "utf8");
}
