import { expect, type Page } from "@playwright/test";
import { button, example, notices, reload, test } from "./support/page";
import { drop, fileNames, findings, openExample, paste, pick, sheetText, verdict } from "./support/sheets";

const GAME = "Ana: XXXXXXXXXXXX\n";

/** Keeps the next question of this name from the worker. */
async function interceptOnce(page: Page, name: string, how: "ignore" | "crash"): Promise<void> {
  await page.evaluate(
    ([question, outcome]) => {
      const original = Object.getOwnPropertyDescriptors(Worker.prototype);
      Worker.prototype.postMessage = function (this: Worker, message: { task: { question?: string } }) {
        if (!message.task.question?.includes(`"ask":"${question}"`)) {
          original.postMessage.value?.call(this, message);
          return;
        }
        Object.defineProperties(Worker.prototype, original);
        if (outcome === "crash") this.dispatchEvent(new ErrorEvent("error"));
      };
    },
    [name, how] as const,
  );
}

test("dropped files are put in order, apart from the examples", async ({ page }) => {
  await drop(page.getByRole("grid"), { "week10.txt": GAME, "week2.txt": GAME });
  await expect(fileNames(page)).toHaveText(["week2.txt", "week10.txt"]);
  await expect(verdict(page)).toHaveText("No mistakes");

  await openExample(page, "League");
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
});

test("cells pasted from a spreadsheet become a sheet", async ({ page }) => {
  await expect(page.getByRole("grid")).toBeVisible();
  await paste(page, "Name\tMarks\tScore\r\nZed\tXXXXXXXXXXXX\t290\r\n");
  await expect(page.getByRole("gridcell", { name: "Zed" })).toBeVisible();
  await expect(verdict(page)).toHaveText("1 mistake to correct");
});

test("a file of the same name replaces the first, which can be brought back with its changes", async ({ page }) => {
  await pick(page, { "night.txt": GAME });
  await sheetText(page).fill("Bo: XXXXXXXXXXXX");
  await pick(page, { "night.txt": "Cy: XXXXXXXXXXXX\n" });
  await expect(sheetText(page)).toContainText("Cy:");
  await expect(page.getByText("replaced the earlier file of that name, and the changes that you made")).toBeVisible();
  await notices(page).getByRole("button", { name: "Undo" }).click();
  await expect(sheetText(page)).toContainText("Bo:");
});

test("a file can be removed, and brought back", async ({ page }) => {
  await pick(page, { "a.txt": GAME, "b.txt": GAME });
  await page.getByRole("button", { name: "Remove a.txt" }).click();
  await expect(fileNames(page)).toHaveText(["b.txt"]);
  await notices(page).getByRole("button", { name: "Undo" }).click();
  await expect(fileNames(page)).toHaveText(["a.txt", "b.txt"]);
});

test("a script opens in Scripts", async ({ page }) => {
  await pick(page, { "mine.kata": "print 1 + 1\n" });
  await expect(page.getByRole("button", { name: "Scripts", exact: true })).toHaveAttribute("aria-current", "page");
  await expect(page.getByRole("main")).toContainText("print 1 + 1");
});

test("names and cells stay text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await pick(page, { [`${markup}.csv`]: `Name,Marks,Score\n${markup},XXXXXXXXXXXX,290\n` });
  await expect(page.getByRole("heading", { name: `${markup}.csv` })).toBeVisible();
  await expect(page.getByRole("gridcell", { name: markup })).toBeVisible();
  await expect(findings(page)).toContainText(markup);
  await expect(page.getByRole("region", { name: "Working" })).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("files, typing and settings survive a reload, until they are forgotten", async ({ page }) => {
  await pick(page, { "a.txt": GAME, "b.xlsx": example("unsaved.xlsx") });
  await sheetText(page).fill("Bo: X 7/ 81");
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await page.getByText("Read as").click();
  await page.getByLabel("Allow unfinished games").check();
  await expect(verdict(page)).toHaveText("No mistakes");

  await reload(page);
  await expect(fileNames(page)).toHaveText(["a.txt", "b.xlsx"]);
  await expect(sheetText(page)).toContainText("Bo: X 7/ 81");
  await expect(verdict(page)).toHaveText("No mistakes");

  page.once("dialog", (dialog) => void dialog.accept());
  await page.getByRole("button", { name: "Forget everything" }).click();
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
  await expect(page.getByRole("button", { name: "Your files", exact: true })).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a check can be stopped, and taken up again", async ({ page }) => {
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
  // The worker that reads goes deaf, as if it were busy.
  await interceptOnce(page, "read", "ignore");
  await pick(page, { "a.txt": GAME });
  await button(page, "Stop").click();
  await expect(findings(page)).toHaveText("Not checked yet");
  await button(page, "Check again").click();
  await expect(verdict(page)).toHaveText("No mistakes");
});

test("a workbook that kills the worker is called damaged, and the rest are read", async ({ page }) => {
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
  await interceptOnce(page, "read", "crash");
  await pick(page, { "a.xlsx": example("unsaved.xlsx"), "b.txt": GAME });
  await expect(findings(page)).toContainText("a.xlsx is damaged");
  await page.getByRole("button", { name: /^b\.txt/ }).click();
  await expect(verdict(page)).toHaveText("No mistakes");

  await interceptOnce(page, "identify", "crash");
  await pick(page, { "c.xlsx": example("unsaved.xlsx") });
  await expect(notices(page)).toContainText("Not added: c.xlsx is damaged");
});

test("a crash loses no work, and vouches for nothing until the check is made again", async ({ page }) => {
  await pick(page, { "a.txt": GAME });
  await expect(verdict(page)).toHaveText("No mistakes");
  await interceptOnce(page, "standings", "crash");
  await sheetText(page).fill("Bo: XXXXXXXXXXXX");
  await expect(notices(page)).toContainText("kata has restarted");
  await expect(verdict(page)).toHaveText("Not fully checked yet");
  await button(page, "Check again").click();
  await expect(verdict(page)).toHaveText("No mistakes");
  await expect(sheetText(page)).toContainText("Bo:");
});

test("a clean file points to one with mistakes, and an empty file is one", async ({ page }) => {
  await pick(page, { "a.txt": GAME, "b.txt": "" });
  await findings(page).getByRole("button", { name: "b.txt" }).click();
  await expect(findings(page)).toContainText("has no entries");
});

test("a replaced file is spoken of, even if it was not changed here", async ({ page }) => {
  await pick(page, { "scores.txt": GAME });
  await expect(fileNames(page)).toHaveText(["scores.txt"]);
  await pick(page, { "scores.txt": "Bo: XXXXXXXXXXXX\n" });
  await expect(page.getByText("scores.txt replaced the earlier file of that name.")).toBeVisible();
  await button(page, "Keep both").click();
  await expect(fileNames(page)).toHaveText(["scores.txt", "scores (2).txt"]);
  await expect(sheetText(page)).toContainText("Ana:");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
