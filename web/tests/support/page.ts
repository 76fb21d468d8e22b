import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

const EXAMPLES = resolve(import.meta.dirname, "../../../examples");
const KATA = resolve(process.env.KATA ?? resolve(EXAMPLES, "../target/debug/kata"));

export const PAGE = new URL("../../dist/kata.html", import.meta.url);

/** A host on plain `http://`, where a browser offers least. The tests answer for it themselves. */
export const HOST = "http://kata.test/";

/** Opens the built page from that host, and fails on any error that a tab does not catch. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const errors: Error[] = [];
    context.on("weberror", (error) => errors.push(error.error()));
    await context.route(HOST, (route) => route.fulfill({ path: fileURLToPath(PAGE) }));
    await use(context);
    expect(errors).toEqual([]);
  },
  page: async ({ page }, use) => {
    await page.goto(HOST);
    await use(page);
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
  await page.getByRole("navigation", { name: "Views" }).getByRole("button", { name }).click();
}

/** The file that a button downloads. */
export async function downloadedBytes(page: Page, name: string): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await button(page, name).click();
  return readFileSync(await (await download).path());
}

export async function downloaded(page: Page, name: string): Promise<string> {
  return (await downloadedBytes(page, name)).toString();
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function notices(page: Page): Locator {
  return page.locator(".notices");
}

/** Waits until all the user's work is stored, which is when the page would close without a word. */
export async function whenStored(page: Page): Promise<void> {
  await expect
    .poll(() => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))))
    .toBe(true);
}

export async function reload(page: Page): Promise<void> {
  await whenStored(page);
  await page.reload();
}
