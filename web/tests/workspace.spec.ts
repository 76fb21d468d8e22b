// One set of files, with one set of rules, over several weeks.

import { expect, type Page } from "@playwright/test";
import { button, downloaded, example, kata, notices, openView, reload, test } from "./support/page";
import {
  activeCell,
  fileNames,
  findings,
  leagueFiles,
  openExample,
  paste,
  pick,
  verdict,
  wall,
  workbook,
} from "./support/sheets";

const SEASON = ["house.kata", "roster.csv", "week1.csv", "week2.csv"];

function log(page: Page, name: "Output" | "Prompt") {
  return page.getByRole("region", { name, exact: true }).getByRole("log");
}

async function openSeason(page: Page, ...more: string[]): Promise<void> {
  await pick(page, leagueFiles(...SEASON, ...more));
  await expect(fileNames(page)).toHaveCount(SEASON.length + more.length);
  await openView(page, "Standings");
}

for (const isOverHouseRules of [false, true]) {
  test(`a script that is written ${isOverHouseRules ? "over an example's" : "first"} reads the file that is dropped later`, async ({
    page,
  }) => {
    if (isOverHouseRules) await page.getByTitle("house.kata").click();
    else await openView(page, "Scripts");
    const editor = page.getByRole("region", { name: "Script", exact: true }).getByRole("textbox");
    await editor.fill('print load("week1.csv").map(g => g.label)');
    await pick(page, { "week1.csv": "Name,Score\nZed,150\n" });
    await expect(fileNames(page)).toHaveCount(2);
    await expect(editor).toContainText("week1.csv");
    await button(page, "Run").click();
    await expect(log(page, "Output")).toContainText('["Zed"]');

    await openExample(page, "League");
    await expect(verdict(page)).toHaveText("2 mistakes to correct");
    await expect(button(page, "Reset the example")).toHaveCount(0);
  });
}

test("an example can be reset", async ({ page }) => {
  await findings(page).getByRole("button", { name: "Change" }).click();
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await button(page, "Reset the example").click();
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
});

test("Check and the prompt have the same rules, wherever they are chosen", async ({ page }) => {
  await pick(page, { "night.txt": "Ana: X 7/ 9- X -8 8/ -6 X 9- 81\n" });
  await expect(page.locator(".cm-score")).toHaveText("127");
  await page.getByText("Read as").click();
  await page.getByRole("combobox", { name: "Rules" }).selectOption("current-frame");
  await expect(page.locator(".cm-score")).toHaveText("166");

  await openView(page, "Scripts");
  await page.getByLabel("Line to try").pressSequentially('load("night.txt")[0].score\n:set rules ten-pin\n1\n');
  await expect(log(page, "Prompt").locator(".transcript-print")).toHaveText(["166", "1"]);
  await openView(page, "Check");
  await expect(page.locator(".cm-score")).toHaveText("127");
});

test("a script reads a sheet by the roles and settings that it has in Check", async ({ page }) => {
  await pick(page, { "a.csv": "Name,Game 1,Game 2\nAna,150,160\n", "b.txt": "Bo: X 7/ 9-\n" });
  await page.getByRole("combobox", { name: "Column C" }).selectOption({ label: "Not read" });
  await fileNames(page).getByText("b.txt").click();
  await button(page, "Allow unfinished games").click();
  await openView(page, "Scripts");
  await page.getByLabel("Line to try").pressSequentially('(load("a.csv") + load("b.txt")).map(g => g.score)\n');
  await expect(log(page, "Prompt").locator(".transcript-print")).toHaveText("[150, 48]");
});

const week = (...scores: number[]) => [
  ["Name", "Game 1", "Game 2"],
  ["Ana", ...scores.slice(0, 2)],
  ["Bo", ...scores.slice(2)],
];
const [WEEK_1, WEEK_2] = [week(150, 160, 140, 130), week(171, 182, 133, 144)];

for (const name of ["recap (1).xlsx", "to week 2.xlsx"]) {
  test(`next week's longer ${name} is offered in place of the old one`, async ({ page }) => {
    await pick(page, { "recap.xlsx": workbook({ "Week 1": WEEK_1 }) });
    await expect(verdict(page)).toHaveText("No mistakes");
    await reload(page);
    await openView(page, "Standings");
    await pick(page, { [name]: workbook({ "Week 1": WEEK_1, "Week 2": WEEK_2 }) });
    await expect(page.getByRole("alert")).toContainText(
      `${name} (8 scores) looks like a newer version of recap.xlsx (4 scores)`,
    );
    await expect(button(page, "Print")).toHaveCount(0);
    await button(page, "Replace the old one").click();
    await expect(fileNames(page)).toHaveCount(1);
    expect(await downloaded(page, "CSV")).toContain("Ana,4,663,");
  });
}

test("a file that is only named like another holds the standings back until the user says so", async ({ page }) => {
  await pick(page, { "scores.xlsx": workbook({ Scores: WEEK_1 }), "scores (1).xlsx": workbook({ Scores: WEEK_2 }) });
  await expect(fileNames(page)).toHaveCount(2);
  await openView(page, "Standings");
  await expect(page.getByText("First say which of those two files counts.")).toBeVisible();
  await button(page, "They are different").click();
  expect(await downloaded(page, "CSV")).toContain("Ana,4,663,");
});

for (const view of ["Check", "Standings", "Scripts"]) {
  test(`house rules that are dropped with the sheets in ${view} are in force`, async ({ page }) => {
    await openView(page, view);
    await pick(page, leagueFiles(...SEASON));
    await expect(page.getByRole("list", { name: "Your files" }).getByRole("img", { name: "No mistakes" })).toHaveCount(
      4,
    );
    await openView(page, "Standings");
    await expect(wall(page)).toContainText("Handicap: by the house rules.");
  });
}

test("a rule that nobody gave is worked out and offered", async ({ page }) => {
  await pick(page, leagueFiles("week1.csv"));
  await expect(verdict(page)).toHaveText("1 question");
  await expect(findings(page)).toContainText("Does your league use 2 points a game and 1 for the series?");
  await button(page, "Yes, use that rule").click();
  await expect(verdict(page)).toHaveText("No mistakes");
  await openView(page, "Standings");
  await expect(page.getByLabel("Points a game", { exact: true })).toHaveValue("2");
  await expect(wall(page)).toContainText("Points: 2 for each game and 1 for the series");
});

test("a picture, a PDF, a damaged workbook and kata's own standings are turned away", async ({ page }) => {
  await openSeason(page);
  const [csv, html] = [await downloaded(page, "CSV"), await downloaded(page, "Download")];
  const strays = {
    "photo.png": Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489", "hex"),
    "recap.pdf": "%PDF-1.7\n",
    "cut.xlsx": example("unsaved.xlsx").subarray(0, 2000),
    "standings.csv": csv,
    "standings.html": html,
    "report.txt": kata("report", "season.csv"),
  };
  await pick(page, strays);
  for (const name of Object.keys(strays)) await expect(notices(page)).toContainText(`Not added: ${name}`);
  await expect(notices(page)).not.toContainText("EOCD");
  await expect(fileNames(page)).toHaveCount(SEASON.length);
  expect(await downloaded(page, "Download")).toBe(html);
});

test("“Up to week” hides no mistake, and ends with the next week's sheet", async ({ page }) => {
  await openSeason(page);
  await page.getByLabel("Up to week").fill("1");
  await expect(wall(page)).toContainText("After week 1");
  await pick(page, leagueFiles("week3.csv"));
  await expect(page.getByText("The sheets need correcting first.")).toBeVisible();
  await expect(page.getByLabel("Up to week")).toHaveValue("");

  await page.getByLabel("Up to week").fill("2");
  await expect(wall(page)).toContainText("After week 2");
  await fileNames(page).getByText("week3.csv").click();
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
  await expect(activeCell(page)).toHaveText("179");
});

test("“Show the standings anyway” ends with the next sheet, and with the visit", async ({ page }) => {
  await openSeason(page, "week3.csv");
  for (const comeBack of [() => reload(page), () => pick(page, leagueFiles("week3.csv"))]) {
    await button(page, "Show the standings anyway").click();
    await expect(button(page, "Print")).toBeEnabled();
    await comeBack();
    await expect(page.getByText("The sheets need correcting first.")).toBeVisible();
  }
});

test("a file that is left out shows it, and its corrected version counts", async ({ page }) => {
  await openSeason(page);
  await page.getByText("3 sheets counted").click();
  await page.getByRole("checkbox", { name: "week2.csv" }).uncheck();
  await expect(wall(page)).toContainText("After week 1");
  const item = page.getByRole("list", { name: "Your files" }).getByTitle("week2.csv");
  await expect(item).toContainText("left out");
  await expect(item.getByRole("img")).toHaveCount(0);

  await pick(page, leagueFiles("week2.csv"));
  await expect(wall(page)).toContainText("After week 2");
  await expect(item).not.toContainText("left out");
});

test("Standings shows the mistake in the letter table that was pasted last", async ({ page }) => {
  await expect(page.getByRole("grid")).toBeVisible();
  await paste(page, "1 point: A, E\n2 points: D, G\n");
  await expect(page.getByRole("heading", { name: "Convert Sheet 1 to" })).toBeVisible();
  await paste(page, "1 point: A, E\n2 points: A, G\n");
  await openView(page, "Standings");
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await expect(findings(page)).toContainText("Sheet 2");
  await expect(page.getByRole("region", { name: "Converted table" })).toHaveCount(0);
});

test("house rules stay in force when a second download replaces them, and outrank what the form said", async ({
  page,
}) => {
  await openSeason(page);
  await page.getByLabel("Points a game", { exact: true }).fill("5");
  await pick(page, { "house (1).kata": example("league/house.kata"), "z rules.kata": "print 2" });
  await button(page, "Replace the old one").click();
  await openView(page, "Standings");
  await expect(wall(page)).toContainText("Handicap: by the house rules. Points: 2 for each game");
  await expect(page.getByRole("combobox", { name: "House rules" })).toHaveValue("house.kata");
});

test("a file with fewer scores is never called the newer version", async ({ page }) => {
  const longer = workbook({ "Week 1": WEEK_1, "Week 2": WEEK_2 });
  await pick(page, { "recap (1).xlsx": longer, "recap.xlsx": workbook({ "Week 1": WEEK_1 }) });
  await expect(page.getByRole("alert")).toContainText("recap (1).xlsx (8 scores) looks like a newer version");
  await button(page, "Replace the old one").click();
  await pick(page, { "last night.xlsx": workbook({ "Week 2": WEEK_2 }) });
  await expect(page.getByRole("alert")).toContainText("but does not have all of its scores");
  await expect(button(page, "Leave the new one out")).toHaveClass(/primary/);
});

test("another night under the same name replaces nothing unasked, and comes after the first", async ({ page }) => {
  const night = (ana: number, bo: number) =>
    `Team,Lane,Name,Score\nOwls,1,Ana,${String(ana)}\nFoxes,2,Bo,${String(bo)}\n`;
  await pick(page, { "scores.csv": night(150, 141) });
  await pick(page, { "scores.csv": night(181, 172) });
  await button(page, "They are different").click();
  await openView(page, "Standings");
  await expect(wall(page).locator(".matches")).toContainText(/week 2.*181/s);
});

test("roles that go by place are not given to the next version of a file with no header", async ({ page }) => {
  await pick(page, { "s.csv": "Ana,12,150,160\n" });
  await page.getByRole("combobox", { name: "Column B" }).selectOption({ label: "Not read" });
  await pick(page, { "s.csv": "Ana,151,161,171\n" });
  await openView(page, "Standings");
  expect(await downloaded(page, "CSV")).toContain("Ana,3,483,");
});
