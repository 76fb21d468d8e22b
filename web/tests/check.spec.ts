import { expect, type Page } from "@playwright/test";
import { example, jsonLines, PAGE, test } from "./support/page";
import { activeCell, findings, openExample, pick, sheetText, verdict } from "./support/sheets";

/** The errors and warnings that the page lists, in the words of the command line's JSON. */
function listed(page: Page) {
  const items = page.getByRole("list", { name: "Findings" }).locator("> li");
  return items.evaluateAll((elements) =>
    elements.map(({ dataset, children }) => ({
      code: dataset.code,
      line: Number(dataset.line),
      column: Number(dataset.column),
      message: children[0]?.querySelector(".finding-message")?.textContent.toLowerCase(),
    })),
  );
}

function faultsOf(file: string, ...args: string[]) {
  return jsonLines(...args, "--format", "json")
    .filter((line) => line.type === "diagnostic" && line.severity !== "note" && line.file === file)
    .map(({ code, line, column, message }) => ({
      code,
      line,
      column,
      message: String(message).replaceAll("`", "").toLowerCase(),
    }));
}

test("the page opens on the league's mistakes, and finds what `kata league` finds", async ({ page }) => {
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
  await expect(activeCell(page)).toHaveText("179");

  const files = ["roster.csv", "week1.csv", "week2.csv", "week3.csv"];
  const command = ["league", "--house", "league/house.kata", ...files.map((file) => `league/${file}`)];
  for (const file of files) {
    await page.getByTitle(file).click();
    await expect(page.getByRole("heading", { name: file })).toBeVisible();
    expect(await listed(page)).toEqual(faultsOf(`league/${file}`, ...command));
  }
});

for (const file of ["mistakes.txt", "poker.txt", "showdowns.txt", "legacy.txt", "league.csv", "unsaved.xlsx"]) {
  test(`${file} has the findings of \`kata check\``, async ({ page }) => {
    await pick(page, { [file]: example(file) });
    await expect(page.getByRole("heading", { name: file, exact: true })).toBeVisible();
    await expect(verdict(page)).toHaveText(/to correct|to look at|No mistakes/);
    expect(await listed(page)).toEqual(faultsOf(file, "check", file));
  });
}

test("a finding leads to its cell, its help and its explanation", async ({ page }) => {
  await findings(page).getByRole("button", { name: "Ana Li's average" }).click();
  await expect(activeCell(page)).toHaveText("152");
  await expect(activeCell(page)).toBeInViewport();
  await expect(activeCell(page).getByRole("img", { name: "Mistake" })).toBeVisible();
  await expect(findings(page)).toContainText("909 pins in 6 games");
  await findings(page).getByText("More about this").click();
  await expect(findings(page)).toContainText("A written average is not the one that applies on that night.");
});

test("typing is checked as it goes, and a game shows its scorecard", async ({ page }) => {
  await page.getByRole("button", { name: "Type or paste" }).click();
  await page.keyboard.type("Ana: X 7/ 9- X -8 8/ -6 X X X81 = 176");
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await findings(page).getByRole("button", { name: "written as 176" }).click();
  await findings(page).getByRole("button", { name: "Change" }).click();
  await expect(verdict(page)).toHaveText("No mistakes");
  await expect(sheetText(page)).toContainText("= 167");

  await page.setViewportSize({ width: 390, height: 800 });
  const totals = page.getByRole("list", { name: "Scorecard" }).locator(".scorecard-total");
  await expect(totals).toHaveText(["20", "39", "48", "66", "74", "84", "90", "120", "148", "167"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a CSV is corrected in its grid, and downloads in its own encoding and line ends", async ({ page }) => {
  const sheet = (score: string) =>
    Buffer.from(`Name,Marks,Score\r\nChloé,X 7/ 9- X -8 8/ -6 X X X81,${score}\r\n`, "latin1");
  await pick(page, { "night.csv": sheet("176") });
  await findings(page).getByRole("button", { name: "Change" }).click();
  await expect(activeCell(page)).toHaveText("167");

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download", exact: true }).click();
  expect((await download).suggestedFilename()).toBe("night.csv");
  expect(Buffer.concat(await (await (await download).createReadStream()).toArray())).toEqual(sheet("167"));
});

test("a CSV can be edited as text, and the league is audited again", async ({ page }) => {
  await page.getByRole("button", { name: "Text", exact: true }).click();
  await sheetText(page).fill(example("league/week3.csv").toString().replace("204,179", "204,197"));
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await expect(findings(page)).toContainText("Ana Li's average");
});

test("a column is read by the role that it is given", async ({ page }) => {
  await pick(page, { "night.csv": "Name,Marks,Score\nAna,XXXXXXXXXXXX,12\n" });
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  const menu = page.getByRole("combobox", { name: "Column C" });
  await expect(menu).toHaveAccessibleDescription(/header/);
  await menu.selectOption({ label: "Not read" });
  await expect(verdict(page)).toHaveText("No mistakes");

  await page.getByText("Read as").click();
  await page.getByRole("button", { name: "Forget my answers" }).click();
  await expect(menu).toHaveValue("score");
});

test("the rules hold for every file, and unfinished games for one", async ({ page }) => {
  await pick(page, { "a.txt": "Ana: 9 9 9 9 9 9 9 9 9 999 = 300\n" });
  await expect(verdict(page)).toHaveText(/to correct/);
  await page.getByText("How to read it").click();
  await page.getByRole("combobox", { name: "Rules" }).selectOption("no-tap");
  await expect(verdict(page)).toHaveText("No mistakes");

  await pick(page, { "b.txt": "Bo: X 7/ 81\n" });
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await page.getByText("Read as: Bowling · No-tap").click();
  await page.getByLabel("Allow unfinished games").check();
  await expect(verdict(page)).toHaveText("No mistakes");
});

test("words are scored by a language, or by a dropped letter table", async ({ page }) => {
  await pick(page, { "a.txt": "quiz\n", "tiles.txt": "1 point: U, I\n40 points: Q, Z\n" });
  await page.getByRole("region", { name: "Sheet" }).locator("summary").click();
  await page.getByRole("combobox", { name: "Game" }).selectOption("words");
  await page.getByRole("combobox", { name: "Tiles" }).selectOption("fr");
  await expect(sheetText(page)).toContainText("20");
  await page.getByRole("combobox", { name: "Tiles" }).selectOption({ label: "tiles.txt" });
  await expect(sheetText(page)).toContainText("82");
});

test("a letter table is shown converted", async ({ page }) => {
  // A page on plain http:// may not write to the clipboard.
  await page.goto(PAGE.href);
  await openExample(page, "Letter table");
  const converted = page.getByRole("region", { name: "Converted table" });
  await expect(converted.locator("pre")).toContainText(/"q": ?10/);
  await converted.getByRole("combobox").selectOption("CSV");
  await expect(converted.locator("pre")).toContainText("q,10");

  await converted.getByRole("button", { name: "Copy" }).click();
  await expect(converted.getByRole("button", { name: "Copied" })).toBeVisible();
  await page.keyboard.press("ControlOrMeta+v");
  await expect(page.getByRole("heading", { name: "Sheet 1", exact: true })).toBeVisible();
  await expect(page.getByRole("gridcell", { name: "letter", exact: true })).toBeVisible();
});

test("advice is a button", async ({ page }) => {
  await pick(page, { "night.txt": "Ana: X 7/ 9- X\n" });
  await findings(page).getByRole("button", { name: "Allow unfinished games" }).click();
  await expect(verdict(page)).toHaveText("No mistakes");
});

test("a candlepin game is named as one, and then has three boxes a frame", async ({ page }) => {
  await pick(page, { "night.txt": "Ana: 621 7/ 811 X 54- 631 9/ 72- 81- 9-1\n" });
  await findings(page).getByRole("button", { name: "Use candlepin rules" }).click();
  await expect(page.locator(".cm-score")).toHaveText("120");
  await page.locator(".cm-line").first().click();
  await expect(page.locator(".scorecard-marks").first().locator("span")).toHaveText(["6", "2", "1"]);
});

test("poker odds stand beside a showdown when they are asked for", async ({ page }) => {
  await pick(page, { "hand.txt": "Board: 2h 7h Jc\nAna: Ah Kh\nBo: Qs Qd\n" });
  await expect(page.locator(".cm-score")).toHaveText("Bo leads");
  await page.getByText("Read as").first().click();
  await page.getByLabel("Show poker odds").check();
  await expect(page.locator(".cm-score")).toHaveText("Ana 54.4%, Bo 45.6%");
});
