import { expect, type Page } from "@playwright/test";
import { button, kata, openView, reload, test } from "./support/page";
import { openExample, pick } from "./support/sheets";

function region(page: Page, name: string) {
  return page.getByRole("region", { name, exact: true });
}

function editor(page: Page) {
  return region(page, "Script").getByRole("textbox");
}

function output(page: Page) {
  return region(page, "Output").getByRole("log");
}

async function run(page: Page, script: string): Promise<void> {
  await pick(page, { "mine.kata": script });
  await expect(editor(page)).toContainText(script.slice(0, 8));
  await button(page, "Run").click();
}

async function enter(page: Page, line: string): Promise<void> {
  await page.getByLabel("Line to try").pressSequentially(`${line}\n`);
}

test("the example prints what `kata run` prints", async ({ page }) => {
  await openExample(page, "Script");
  await expect(editor(page).locator(".cm-keyword").first()).toHaveText("let");
  await button(page, "Run").click();
  const printed = output(page).locator(".transcript-print");
  await expect.poll(() => printed.textContent()).toBe(kata("run", "standings.kata").trimEnd());
  await expect(output(page).locator("p").last()).toHaveText("Finished.");
});

test("a new script is underlined while typing, fixed, formatted and kept", async ({ page }) => {
  await openExample(page, "Poker hands");
  await openView(page, "Scripts");
  await editor(page).pressSequentially("let total=1+2\nprint totl");
  await expect(editor(page).locator(".cm-lintRange-error")).toHaveText("totl");

  await page.locator(".finding-head", { hasText: "totl" }).click();
  await page.locator(".offer > button").click();
  await page.getByRole("button", { name: "Format" }).click();
  await expect(editor(page).locator(".cm-line").first()).toHaveText("let total = 1 + 2");

  await editor(page).press("Control+Enter");
  await expect(output(page).locator(".transcript-print")).toHaveText("3");
  await reload(page);
  await expect(editor(page)).toContainText("print total");
});

test("`load` sees the dropped files, and no others", async ({ page }) => {
  await pick(page, { "night.txt": "Ana: XXXXXXXXXXXX\n" });
  await run(page, 'print load("night.txt")[0].score\nprint load("other.txt")');
  await expect(output(page).locator(".transcript-print")).toHaveText("300");
  await expect(output(page).locator(".transcript-finding")).toContainText("other.txt");
});

test("a script that prints without end leaves the page alive, and can be stopped", async ({ page }) => {
  await run(page, "for a in range(0, 100000) { for b in range(0, 100000) { print b } }");
  await expect(output(page)).toContainText("The start of the output is left out.");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(output(page).locator("p").last()).toHaveText("Stopped.");

  await run(page, "print 6 * 7");
  await expect(output(page).locator(".transcript-print")).toHaveText("42");
});

test("deep recursion runs, and deep nesting gets kata's own message", async ({ page }) => {
  await run(page, "fn depth(n) = if n == 0 { 0 } else { 1 + depth(n - 1) }\nprint depth(990)");
  await expect(output(page).locator(".transcript-print")).toHaveText("990");
  await run(page, `print ${"(".repeat(100)}7${")".repeat(100)}`);
  await expect(output(page).locator(".transcript-print")).toHaveText("7");
  await run(page, `print ${"[".repeat(5000)}`);
  await expect(output(page).locator(".transcript-finding").first()).toContainText("deeper than the limit");
});

test("the prompt hints, keeps names, takes several lines and completes", async ({ page }) => {
  await openView(page, "Scripts");
  const [line, prompt] = [page.getByLabel("Line to try"), region(page, "Prompt")];
  await line.pressSequentially("X 7/ 9-");
  await expect(prompt.getByRole("status")).toContainText("48");
  await line.fill("");

  await enter(page, "let scores = [");
  await expect(line.locator(".cm-line")).toHaveCount(2);
  await enter(page, "20, 22]");
  await expect(prompt.locator(".transcript-entry")).toHaveCount(1);
  await line.pressSequentially("scores.su");
  await line.press("Tab");
  await expect(line).toContainText("scores.sum");
  await line.fill("");
  await enter(page, "scores.sum()");
  await expect(prompt.locator(".transcript-print")).toHaveText("42");
});

test("the prompt's history survives a reload", async ({ page }) => {
  await openView(page, "Scripts");
  await enter(page, "1 + 1");
  await expect(region(page, "Prompt").locator(".transcript-print")).toHaveText("2");
  await reload(page);
  await page.getByLabel("Line to try").press("ArrowUp");
  await expect(page.getByLabel("Line to try")).toHaveText("1 + 1");
});

test("lines that are typed while the prompt is busy wait their turn, and Tab can leave", async ({ page }) => {
  await openView(page, "Scripts");
  await enter(page, "for a in range(0, 3000) { for b in range(0, 3000) { let c = b } }\n1+1\n2+2");
  await expect(region(page, "Prompt").locator(".transcript-print")).toHaveText(["2", "4"]);

  const line = page.getByLabel("Line to try");
  await line.pressSequentially("zzz");
  await expect(async () => {
    await page.keyboard.press("Tab");
    await expect(line).not.toBeFocused({ timeout: 200 });
  }).toPass({ timeout: 5000 });
});

test("the prompt's placeholder is an entry that works", async ({ page }) => {
  await openView(page, "Scripts");
  await enter(page, await region(page, "Prompt").locator(".cm-placeholder").innerText());
  await expect(region(page, "Prompt").locator(".scorecard-total").last()).toHaveText("167");
});

test("advice at the prompt is a button", async ({ page }) => {
  await openView(page, "Scripts");
  await enter(page, "X 7/ 9- X");
  await button(page, "Allow unfinished games").click();
  await enter(page, "X 7/ 9- X");
  await expect(region(page, "Prompt").getByRole("list", { name: "Scorecard" })).toBeVisible();
});

test("no typed text is lost at the prompt", async ({ page }) => {
  await openView(page, "Scripts");
  const line = page.getByLabel("Line to try");
  await enter(page, "for a in range(0, 100000) { for b in range(0, 100000) { let c = b } }\n1+1");
  await line.pressSequentially("2+");
  await openView(page, "Check");
  await openView(page, "Scripts");
  await button(page, "Stop").click();
  await expect(line.locator(".cm-line")).toHaveText(["1+1", "2+"]);

  await line.fill("3 + 4");
  await line.press("ArrowUp");
  await line.fill("5 + 6");
  await line.press("ArrowDown");
  await expect(line).toHaveText("3 + 4");
  await line.press("ArrowUp");
  await line.press("Enter");
  await expect(region(page, "Prompt").locator(".transcript-print")).toHaveText("11");
  await line.press("ArrowUp");
  await line.press("ArrowUp");
  await expect(line).toHaveText("3 + 4");
});
