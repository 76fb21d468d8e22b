import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { openView, PAGE, test } from "./support/page";
import { verdict } from "./support/sheets";

test("the page is one file of at most 5 MB", () => {
  expect(statSync(PAGE).size).toBeLessThanOrEqual(5_000_000);
});

test("from a static host it works, asks for nothing more, and may not", async ({ page }) => {
  const asked: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("content-type", "text/html").end(readFileSync(PAGE));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await page.goto(`http://127.0.0.1:${String((server.address() as AddressInfo).port)}/kata.html`);
    await expect(verdict(page)).toHaveText("2 mistakes to correct");
    await openView(page, "Standings");
    await page.getByRole("button", { name: "Show the standings anyway" }).click();
    await expect(page.locator("iframe")).toBeVisible();

    await expect(page.evaluate(() => fetch("/more"))).rejects.toThrow("Failed to fetch");
    expect(asked).toEqual(["/kata.html"]);
  } finally {
    server.close();
  }
});
