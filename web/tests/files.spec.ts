import { expect, type Page } from "@playwright/test";
import { example, test } from "./support/page";
import { findings, openExample, pick, sheetText, verdict } from "./support/sheets";

const GAME = "Ana: XXXXXXXXXXXX\n";

function names(page: Page) {
  return page.getByRole("list", { name: "Your files" }).locator(".file-name");
}

test("dropped files are put in order, apart from the examples", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    for (const name of ["week10.txt", "week2.txt"]) transfer.items.add(new File([text], name));
    return transfer;
  }, GAME);
  await page.getByRole("grid").dispatchEvent("drop", { dataTransfer });
  await expect(names(page)).toHaveText(["week2.txt", "week10.txt"]);
  await expect(verdict(page)).toHaveText("No mistakes");

  await openExample(page, "League");
  await expect(verdict(page)).toHaveText("2 slips to correct");
});

test("cells pasted from a spreadsheet become a sheet", async ({ page }) => {
  await expect(page.getByRole("grid")).toBeVisible();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "Name\tMarks\tScore\r\nZed\tXXXXXXXXXXXX\t290\r\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page.getByRole("gridcell", { name: "Zed" })).toBeVisible();
  await expect(verdict(page)).toHaveText("1 slip to correct");
});

test("a file of the same name replaces the first, which can be brought back with its changes", async ({ page }) => {
  await pick(page, { "night.txt": GAME });
  await sheetText(page).fill("Bo: XXXXXXXXXXXX");
  await pick(page, { "night.txt": "Cy: XXXXXXXXXXXX\n" });
  await expect(sheetText(page)).toContainText("Cy:");
  await expect(page.getByText("replaced the earlier file of that name, and the changes that you made")).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(sheetText(page)).toContainText("Bo:");
});

test("a file can be removed, and brought back", async ({ page }) => {
  await pick(page, { "a.txt": GAME, "b.txt": GAME });
  await page.getByRole("button", { name: "Remove a.txt" }).click();
  await expect(names(page)).toHaveText(["b.txt"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(names(page)).toHaveText(["a.txt", "b.txt"]);
});

test("a script opens in Scripts", async ({ page }) => {
  await pick(page, { "mine.kata": "print 1 + 1\n" });
  await expect(page.getByRole("button", { name: "Scripts", exact: true })).toHaveAttribute("aria-current", "page");
  await expect(page.getByRole("main")).toContainText("print 1 + 1");
});

test("a picture and a damaged workbook each get a message, and the rest are read", async ({ page }) => {
  const picture = Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489", "hex");
  await pick(page, { "a.png": picture, "b.xlsx": example("unsaved.xlsx").subarray(0, 2000), "c.txt": GAME });
  await expect(findings(page)).toContainText("a.png is not a text file");
  await page.getByRole("button", { name: /^b\.xlsx/ }).click();
  await expect(findings(page)).toContainText(/damaged|cannot be read/);
  await page.getByRole("button", { name: /^c\.txt/ }).click();
  await expect(verdict(page)).toHaveText("No mistakes");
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
  await expect(verdict(page)).toHaveText("1 slip to correct");
  await page.getByText("Read as").click();
  await page.getByLabel("Allow unfinished games").check();
  await expect(verdict(page)).toHaveText("No mistakes");

  await page.reload();
  await expect(names(page)).toHaveText(["a.txt", "b.xlsx"]);
  await expect(sheetText(page)).toContainText("Bo: X 7/ 81");
  await expect(verdict(page)).toHaveText("No mistakes");

  page.once("dialog", (dialog) => void dialog.accept());
  await page.getByRole("button", { name: "Forget everything" }).click();
  await expect(verdict(page)).toHaveText("2 slips to correct");
  await expect(page.getByRole("button", { name: "Your files" })).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a check can be stopped, and taken up again", async ({ page }) => {
  await expect(verdict(page)).toHaveText("2 slips to correct");
  // Only the present worker goes deaf, as if it were busy.
  await page.evaluate(() => {
    const original = Object.getOwnPropertyDescriptors(Worker.prototype);
    Worker.prototype.postMessage = () => void Object.defineProperties(Worker.prototype, original);
  });
  await pick(page, { "a.txt": GAME });
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(findings(page)).toHaveText("Not checked yet");
  await page.getByRole("button", { name: "Check again" }).click();
  await expect(verdict(page)).toHaveText("No mistakes");
});

test("a workbook that kills the worker is called damaged, and the rest are read", async ({ page }) => {
  await expect(verdict(page)).toHaveText("2 slips to correct");
  await page.evaluate(() => {
    const original = Object.getOwnPropertyDescriptors(Worker.prototype);
    Worker.prototype.postMessage = function (this: Worker) {
      Object.defineProperties(Worker.prototype, original);
      this.dispatchEvent(new ErrorEvent("error"));
    };
  });
  await pick(page, { "a.xlsx": example("unsaved.xlsx"), "b.txt": GAME });
  await expect(findings(page)).toContainText(/damaged|cannot be read/);
  await page.getByRole("button", { name: /^b\.txt/ }).click();
  await expect(verdict(page)).toHaveText("No mistakes");
});

test("a second tab says that it keeps nothing, and leaves the first one's work alone", async ({ page, context }) => {
  await pick(page, { "night.txt": GAME });
  const second = await context.newPage();
  await second.goto(page.url());
  await pick(second, { "night.txt": "Bo: XXXXXXXXXXXX\n" });
  await expect(second.getByText("kata is open in another tab")).toBeVisible();
  await page.reload();
  await expect(sheetText(page)).toContainText("Ana:");
});

test("a clean file points to one with slips, and an empty file is one", async ({ page }) => {
  await pick(page, { "a.txt": GAME, "b.txt": "" });
  await findings(page).getByRole("button", { name: "b.txt" }).click();
  await expect(findings(page)).toContainText("has no entries");
});

test("a cell is edited by a double click, and the change undone after a look at another file", async ({ page }) => {
  await pick(page, { "a.csv": "Name,Score\nAna,150\nBo,160\n", "b.txt": GAME });
  await page.getByRole("gridcell", { name: "Bo", exact: true }).dblclick();
  await page.keyboard.type("Jim");
  await names(page).getByText("b.txt").click();
  await names(page).getByText("a.csv").click();
  await page.getByRole("gridcell", { name: "JimBo" }).dblclick();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(sheetText(page)).not.toContainText("Jim");
});

test("a replaced file is spoken of, even if it was not changed here", async ({ page }) => {
  await pick(page, { "scores.txt": GAME });
  await expect(names(page)).toHaveText(["scores.txt"]);
  await pick(page, { "scores.txt": "Bo: XXXXXXXXXXXX\n" });
  await expect(page.getByText("scores.txt replaced the earlier file of that name.")).toBeVisible();
});
