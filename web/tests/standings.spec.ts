import { expect, type Page } from "@playwright/test";
import { button, downloaded, downloadedBytes, example, kata, openView, reload, test } from "./support/page";
import { activeCell, findings, leagueFiles, openExample, pick, wall } from "./support/sheets";

const WEEKS = ["roster.csv", "week1.csv", "week2.csv"];
const PATHS = WEEKS.map((name) => `league/${name}`);

async function openSoundWeeks(page: Page): Promise<void> {
  await pick(page, leagueFiles(...WEEKS));
  await expect(page.getByRole("list", { name: "Your files" })).toBeVisible();
  await openView(page, "Standings");
}

test("mistakes hold the standings back until asked, and each leads to its place", async ({ page }) => {
  await openView(page, "Standings");
  await expect(page.getByText("The sheets need correcting first.")).toBeVisible();

  await page.getByRole("button", { name: "Show the standings anyway" }).click();
  const command = ["league", "--skip-bad", "--house", "league/house.kata", ...PATHS, "league/week3.csv"];
  expect(await downloaded(page, "Download")).toBe(kata(...command, "--format", "html"));
  expect(await downloaded(page, "CSV")).toBe(`\ufeff${kata(...command, "--format", "csv")}`);

  const second = findings(page)
    .getByRole("button", { name: /week3\.csv/ })
    .nth(1);
  const message = await second.locator(".finding-message").innerText();
  await second.click();
  await expect(findings(page).getByRole("button", { expanded: true })).toContainText(message);
  await expect(activeCell(page)).toBeVisible();
});

test("the form's rules give the wall sheet of `kata league`, and survive a reload", async ({ page }) => {
  await openSoundWeeks(page);
  await page.getByLabel("Handicap, %").fill("90");
  await expect(page.getByRole("alert")).toHaveText("A handicap needs its base too, such as 220");
  await expect(page.getByText("The rules need correcting first.")).toBeVisible();

  await page.getByLabel("Handicap base").fill("220");
  await page.getByLabel("Points a game", { exact: true }).fill("2");
  await page.getByLabel("Title").fill("<b>Trios</b>");
  // The sheets were kept by house rules, which cap the handicap.
  await page.getByRole("button", { name: "Show the standings anyway" }).click();
  await expect(wall(page).getByRole("heading", { level: 1 })).toHaveText("<b>Trios</b>");
  const rules = ["--handicap", "90", "--base", "220", "--points", "2,1", "--title", "<b>Trios</b>"];
  const expected = kata("league", "--skip-bad", ...rules, ...PATHS, "--format", "html");
  expect(await downloaded(page, "Download")).toBe(expected);

  await reload(page);
  await page.getByRole("button", { name: "Show the standings anyway" }).click();
  expect(await downloaded(page, "Download")).toBe(expected);
});

test("a script that is dropped on the standings is their house rules", async ({ page }) => {
  await openSoundWeeks(page);
  await pick(page, { "house.kata": example("league/house.kata") });
  await expect(wall(page).getByRole("heading", { level: 1 })).toHaveText("Thursday trios");
  const expected = kata("league", "--house", "league/house.kata", ...PATHS, "--format", "html");
  expect(await downloaded(page, "Download")).toBe(expected);
});

test("a sheet without teams gets the page of `kata report`", async ({ page }) => {
  await pick(page, { "bowling.txt": example("bowling.txt") });
  await expect(page.getByRole("heading", { name: "bowling.txt" })).toBeVisible();
  await openView(page, "Standings");
  expect(await downloaded(page, "Download")).toBe(kata("report", "bowling.txt", "--format", "html"));
  await expect(page.getByLabel("Points a game", { exact: true })).toBeHidden();
});

test("printing prints the wall sheet, and nothing else", async ({ page }) => {
  await openView(page, "Standings");
  await page.getByRole("button", { name: "Show the standings anyway" }).click();
  await expect(wall(page).getByRole("heading", { level: 1 })).toHaveText("Thursday trios");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Thursday trios");
  await expect(page.getByRole("button")).toHaveCount(0);

  await page.emulateMedia({ media: "screen" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("kata");
});

test("a letter table is shown converted", async ({ page }) => {
  await openExample(page, "Letter table");
  await openView(page, "Standings");
  await page.getByLabel("Convert legacy.txt to").selectOption("CSV");
  await expect(page.locator(".forms > pre")).toHaveText(kata("convert", "legacy.txt", "--to", "csv"));
});

test("house rules that never end leave nothing old to print, and can be put aside", async ({ page }) => {
  await openSoundWeeks(page);
  await pick(page, { "house.kata": example("league/house.kata") });
  await expect(page.getByRole("button", { name: "Print" })).toBeEnabled();
  await pick(page, {
    "slow.kata": "let bye = 5\nfor a in range(0, 100000) { for b in range(0, 100000) { let c = b } }",
  });
  await expect(page.getByText("The house rules are now slow.kata, in place of house.kata.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Print" })).toBeDisabled();

  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("combobox", { name: "House rules" }).selectOption("house.kata");
  await expect(wall(page).getByRole("heading", { level: 1 })).toHaveText("Thursday trios");
});

test("faulty rules vouch for no sheet, and a sheet can be left out", async ({ page }) => {
  await openSoundWeeks(page);
  await page.getByText("3 sheets counted").click();
  await page.getByRole("checkbox", { name: "week2.csv" }).uncheck();
  await pick(page, { "house.kata": example("league/house.kata") });
  await expect(wall(page).getByText("After week 1")).toBeVisible();

  await page.getByLabel("Handicap, %").fill("90");
  await page.getByRole("button", { name: /^week1\.csv/ }).click();
  await expect(findings(page).getByRole("heading")).toHaveText("Not fully checked yet");
  await expect(findings(page)).toContainText("First correct the league’s rules");
});

test("nights with no date are listed, and can be put in another order", async ({ page }) => {
  const night = (score: number) => `Team,Lane,Name,Score\nOwls,1,Ana,${String(score)}\nFoxes,2,Bo,140\n`;
  await pick(page, { "autumn.csv": night(151), "spring.csv": night(162), "winter.csv": night(173) });
  await expect(page.getByRole("heading", { name: "autumn.csv" })).toBeVisible();
  await openView(page, "Standings");
  await expect(wall(page).locator(".matches")).toContainText("173");
  await page.getByText("3 nights, in order").click();
  await button(page, "Move spring.csv later").click();
  await expect(page.getByRole("list", { name: "Nights" }).locator("small")).toHaveText([
    "autumn.csv",
    "winter.csv",
    "spring.csv",
  ]);
  await expect(wall(page).locator(".matches")).toContainText("162");
});

test("a league is started from its teams and dates", async ({ page }) => {
  await button(page, "Start a league").click();
  await page.getByLabel("Teams").first().fill("Owls");
  await button(page, "Download the workbook").click();
  await expect(page.getByRole("alert")).toHaveText("Give 2 to 100 teams, each on a line of its own");

  await page.getByLabel("Teams").first().fill("Hérons: Zoë Li 150, Bo\nFoxes: Cy, Dee");
  await page.getByLabel("First night").fill("2026-09-08");
  await page.getByLabel("Weeks").first().fill("3");
  await pick(page, { "season.xlsx": await downloadedBytes(page, "Download the workbook") });
  const worksheets = page.getByRole("navigation", { name: "Worksheets" }).getByRole("button");
  await expect(worksheets).toHaveText(["Roster", "Schedule", "Week 1", "Week 2", "Week 3"]);
  await expect(page.getByRole("gridcell", { name: "Zoë Li" })).toBeVisible();
  await expect(findings(page).getByRole("heading")).toHaveText("No mistakes");
  await worksheets.nth(1).click();
  await expect(page.getByRole("gridcell", { name: "2026-09-22" })).toBeVisible();
});
