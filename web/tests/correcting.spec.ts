import { expect, type Page } from "@playwright/test";
import { button, downloaded, downloadedBytes, example, notices, openView, test } from "./support/page";
import {
  activeCell,
  cell,
  fileNames,
  findings,
  paste,
  pick,
  sheetText,
  verdict,
  wall,
  workbook,
} from "./support/sheets";

const SHEET = 'Name,Game 1,Game 2,Total\r\n"Li, Ana",150,160,310\r\nBo,134,171,314\r\n';
const UNKNOWN = "Qui,Alpha,Beta,Gamma\nAna,150,160,170\nBo,140,171,133\n";

function menu(page: Page, letters: string) {
  return page.getByRole("combobox", { name: `Column ${letters}` });
}

const WAYS: Record<string, (page: Page) => Promise<void>> = {
  typing: async (page) => {
    await cell(page, "134").click();
    await page.keyboard.type("143");
  },
  "a double click": async (page) => {
    await cell(page, "134").dblclick();
    await page.keyboard.type("143");
  },
  pasting: async (page) => {
    await cell(page, "134").click();
    await paste(page, "143\r\n");
  },
};

for (const [way, write] of Object.entries(WAYS)) {
  test(`a cell is changed by ${way}, and nothing else is`, async ({ page }) => {
    await pick(page, { "a.csv": SHEET });
    await expect(verdict(page)).toHaveText("1 mistake to correct");
    await write(page);
    await page.keyboard.press("Enter");
    await expect(activeCell(page)).toHaveText("143");
    await expect(verdict(page)).toHaveText("No mistakes");
    expect(await downloaded(page, "Download")).toBe(SHEET.replace("134", "143"));
  });
}

test("cells are changed one after another as fast as they are typed, and Escape changes none", async ({ page }) => {
  await pick(page, { "a.csv": SHEET });
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await cell(page, "Bo").click();
  for (const text of ["Díaz, Bo", "100", "101", "201"]) {
    await page.keyboard.press("Enter");
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type("999");
  await page.keyboard.press("Escape");
  await paste(page, "1\t2\n");
  await expect(notices(page)).toContainText("That is several cells");
  await expect(verdict(page)).toHaveText("No mistakes");
  // With the mark by which Excel knows its accents.
  expect(await downloaded(page, "Download")).toBe(`\ufeff${SHEET.replace("Bo,134,171,314", '"Díaz, Bo",100,101,201')}`);
});

test("the right value is a choice where another repair is as likely", async ({ page }) => {
  await pick(page, { "a.csv": SHEET });
  await expect(findings(page)).toContainText("If this figure is the mistake");
  await findings(page).getByRole("button", { name: "Change 314 to 305" }).click();
  await expect(verdict(page)).toHaveText("No mistakes");
  await expect(activeCell(page)).toHaveText("305");
});

test("undo and redo cover cells, typing, roles, rules and files", async ({ page }) => {
  await pick(page, { "a.csv": SHEET, "b.txt": "Cy: XXXXXXXXXXXX\n" });
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await cell(page, "Bo").click();
  await page.keyboard.type("Jim\n");
  await expect(button(page, "Undo")).toHaveAttribute("title", "Undo: change A3 of a.csv");
  await menu(page, "D").selectOption({ label: "Not read" });
  await fileNames(page).getByText("b.txt").click();
  await sheetText(page).pressSequentially("Lu");
  await page.getByText("Read as").click();
  await page.getByRole("combobox", { name: "Rules" }).selectOption("no-tap");
  await button(page, "Remove a.csv").click();

  for (let step = 0; step < 5; step++) await page.keyboard.press("ControlOrMeta+z");
  await expect(sheetText(page)).not.toContainText("Lu");
  await fileNames(page).getByText("a.csv").click();
  await expect(cell(page, "Bo")).toBeVisible();
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await expect(page.getByText("Read as: Bowling", { exact: true })).toBeVisible();

  for (let step = 0; step < 4; step++) await button(page, "Redo").click();
  await expect(cell(page, "Jim")).toBeVisible();
  await expect(page.getByText("Read as: Bowling · No-tap · with your answers")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(fileNames(page)).toHaveText(["b.txt"]);
});

test("Score for three columns gives three games, this week and next", async ({ page }) => {
  await pick(page, { "week1.csv": UNKNOWN });
  await expect(verdict(page)).toHaveText("1 mistake to correct");
  await menu(page, "B").selectOption({ label: "Score" });
  await expect(verdict(page)).toHaveText("2 things to look at");
  for (const letters of ["C", "D"]) await menu(page, letters).selectOption({ label: "Score" });
  await expect(verdict(page)).toHaveText("No mistakes");

  await pick(page, { "week2.csv": "Qui,Alpha,Beta,Gamma\nAna,101,102,103\nBo,104,105,106\n" });
  await expect(page.getByRole("heading", { name: "week2.csv" })).toBeVisible();
  await expect(verdict(page)).toHaveText("No mistakes");
  await page.getByText("Read as").click();
  expect(await downloaded(page, "Download the layout")).toContain('"Alpha", "Beta", "Gamma" is score');
  await openView(page, "Standings");
  expect(await downloaded(page, "CSV")).toContain("Ana,6,786,");
});

test("each of kata's questions has a button for each answer", async ({ page }) => {
  await pick(page, { "a.csv": "Name,Game 1,Game 2,Rolloff,Decider\nAna,150,160,170,120\nBo,140,130,155,165\n" });
  await expect(verdict(page)).toHaveText("2 things to look at");
  await button(page, "Read it as score").first().click();
  await expect(verdict(page)).toHaveText("1 thing to look at");
  await button(page, "Do not read it").click();
  await expect(verdict(page)).toHaveText("No mistakes");
  await expect(menu(page, "D")).toHaveValue("score");
  await expect(menu(page, "E")).toHaveValue("skipped");
});

test("a layout that is dropped is obeyed, and its mistakes are the sheet's too", async ({ page }) => {
  await pick(page, { "a.csv": UNKNOWN, "kata.layout": 'table\n"Qui" is bowler\nB.. is score\n' });
  await expect(verdict(page)).toHaveText("No mistakes");
  await expect(page.getByText("Read as: Bowling · by kata.layout")).toBeVisible();
  await fileNames(page).getByText("kata.layout").click();
  await sheetText(page).fill('table\n"Qui" is bolwer\n');
  await fileNames(page).getByText("a.csv").click();
  await expect(findings(page)).toContainText("Expected a role, but found bolwer");
});

test("nothing on the page or on paper speaks of a terminal", async ({ page }) => {
  const games = [
    ["Name", "Game 1"],
    ["Ana", 150],
  ];
  const files = {
    "a.csv": UNKNOWN,
    "b.txt": "Ana: X 7/ 9- X\nBo: XXXXXXXXXXXX = 290\nCy: = 400\nDee: 621 7/ 811 X 54- 631 9/ 72- 81- 9-1\n",
    "c.txt": "3 4 5 4\n",
    "d.txt": "Ah Kh vs Qs Qd\nAs Ks Qs Js 2d 3d 4d\n",
    "e.txt": "# English\n3: C\n# Norwegian\n6: Æ\n",
    "f.txt": "just some words\n",
    "g.csv": "Name,Game 1,Gmae 2\nAna,150,ill\nBo,140,150\n",
    "h.json": '{"x": [[150, 160]], "y": {"z": 170}}',
    "i.xlsx": workbook({
      One: games,
      Two: [
        ["Qui", "Alpha"],
        ["Bo", 140],
      ],
    }),
    "j.csv": example("league/roster.csv"),
  };
  const terminal = /--[a-z]|kata (check|layout|score|league|report|inspect|explain|convert)|:set /;
  await pick(page, files);
  for (const name of Object.keys(files)) {
    await fileNames(page).getByText(name).click();
    await expect(verdict(page)).toHaveText(/^(\d|No mistakes)/);
    await page.locator(".findings-notes").evaluateAll((all) => {
      for (const notes of all) notes.setAttribute("open", "");
    });
    for (const head of await page.locator(".finding-head").all()) {
      if ((await head.getAttribute("aria-expanded")) === "false") await head.click();
      await page.getByText("More about this").click();
      await expect(page.locator(".explanation-page > p").first()).toBeVisible();
      expect(await page.locator("body").innerHTML()).not.toMatch(new RegExp(`>[^<]*(${terminal.source})`));
    }
  }

  await button(page, "Undo").click();
  await pick(page, { "k.txt": "Ana: XXXXXXXXXXXX\nBo: XXXXXXXXXXXX = 290\n" });
  await openView(page, "Standings");
  await button(page, "Show the standings anyway").click();
  await expect(wall(page)).toContainText("ignored");
  expect(await wall(page).innerText()).not.toMatch(terminal);
  expect((await downloadedBytes(page, "CSV")).subarray(0, 3)).toEqual(Buffer.from("efbbbf", "hex"));
});
