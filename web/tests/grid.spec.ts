import { expect } from "@playwright/test";
import { Geometry, HEAD_HEIGHT, ROW_HEIGHT } from "../src/sheets/grid/geometry";
import { example, test } from "./support/page";
import { activeCell, findings, pick, verdict, workbook } from "./support/sheets";

test("a workbook opens at its mistake, whose fix is advice", async ({ page }) => {
  const week = (score: number) => [
    ["Name", "Marks", "Score"],
    ["Ana", "X 7/ 9- X -8 8/ -6 X X X81", score],
  ];
  await pick(page, { "season.xlsx": workbook({ "Week 1": week(167), "Week 2": week(176) }) });
  await expect(page.getByRole("grid", { name: "Week 2" })).toBeVisible();
  await expect(activeCell(page)).toHaveText("176");
  await expect(findings(page)).toContainText("In your workbook: Change C2 to 167");
  await expect(page.getByRole("button", { name: /^(Download|Change)/ })).toHaveCount(0);
  await page.getByRole("grid").press("1");
  await expect(page.getByText("Correct a workbook in your spreadsheet program")).toBeVisible();

  await page.getByRole("navigation", { name: "Worksheets" }).getByRole("button", { name: "Week 1" }).click();
  await page.getByRole("grid", { name: "Week 1" }).getByRole("gridcell", { name: "Ana" }).click();
  await expect(page.getByRole("list", { name: "Scorecard" }).getByRole("listitem").last()).toContainText("167");
});

test("the arrow keys move through the grid, and choose the finding of a faulty cell", async ({ page }) => {
  await expect(activeCell(page)).toHaveText("179");
  const finding = findings(page).getByRole("button", { name: "written as 179" });
  await page.getByRole("grid").press("ArrowDown");
  await expect(activeCell(page)).toHaveText("138");
  await expect(finding).toHaveAttribute("aria-expanded", "false");
  await page.keyboard.press("ArrowUp");
  await expect(finding).toHaveAttribute("aria-expanded", "true");
  await page.keyboard.press("Home");
  await expect(activeCell(page)).toHaveText("Dev Rao");
});

test("a row of frames shows its scorecard", async ({ page }) => {
  await pick(page, { "league.csv": example("league.csv") });
  await page.getByRole("gridcell", { name: "Chloé" }).click();
  await expect(page.getByRole("list", { name: "Scorecard" }).getByRole("listitem").last()).toContainText("143");
});

test("a cell that is chosen just as the check ends stays chosen", async ({ page }) => {
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      const cell = [...document.querySelectorAll<HTMLElement>("[role=gridcell]")].find(
        (c) => c.textContent === "Chloé",
      );
      if (!cell || !/(?<!At least )2 mistakes to correct/.test(document.body.textContent)) return;
      observer.disconnect();
      cell.click();
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await pick(page, { "league.csv": example("league.csv") });
  await expect(page.getByRole("list", { name: "Scorecard" })).toBeVisible();
  await expect(activeCell(page)).toHaveText("Chloé");
});

test("few of 100,000 rows are drawn, and the last can be reached", async ({ page }) => {
  test.slow();
  const rows = Array.from({ length: 100_000 }, (_, index) => {
    const [one, other] = [100 + (index % 199), 100 + (index % 197)];
    return [`Bowler ${String(index % 20)}`, one, other, one + other].join();
  });
  await pick(page, { "long.csv": ["Name,Game 1,Game 2,Total", ...rows, "Zed,150,160,310\n"].join("\n") });
  await expect(page.getByRole("grid", { name: "long.csv" })).toBeVisible({ timeout: 60_000 });
  expect(await page.getByRole("row").count()).toBeLessThan(70);

  await page.getByRole("grid").hover();
  await page.mouse.wheel(0, 4_000_000);
  await expect(page.getByRole("gridcell", { name: "Zed" })).toBeInViewport();
  await page.getByRole("grid").press("ControlOrMeta+Home");
  await expect(activeCell(page)).toHaveText("Name");
  await expect(verdict(page)).toHaveText("No mistakes", { timeout: 60_000 });
});

test("few of 500 columns are drawn, and the last can be reached", async ({ page }) => {
  const extra = Array.from({ length: 498 }, (_, index) => `Extra ${String(index + 1)} of many`);
  await pick(page, { "wide.csv": `Name,Marks,${extra.join()}\nAna,XXXXXXXXXXXX,${extra.map(() => "yes").join()}\n` });
  await page.getByRole("gridcell", { name: "Name" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("ControlOrMeta+ArrowUp");
  await expect(page.getByRole("gridcell", { name: "Extra 498 of many" })).toBeInViewport();
  expect(await page.getByRole("columnheader").count()).toBeLessThan(20);
});

test("each of a million rows can be brought into view within a browser's greatest height", () => {
  const geometry = new Geometry({ name: null, height: 1_000_000, width: 1, widths: [4], blocks: [], tables: [] });
  expect(geometry.bodyHeight).toBeLessThan(17_000_000);
  const start = { top: 0, left: 0, width: 400, height: 600 };
  for (const row of [0, 30, 500_000, 999_999]) {
    const view = { ...start, ...geometry.reveal({ row, column: 0 }, start, "nearest") };
    const top = geometry.top(row, view);
    expect(geometry.drawn(view).rows).toContain(row);
    expect(top).toBeGreaterThanOrEqual(Math.floor(view.top));
    expect(top + ROW_HEIGHT).toBeLessThanOrEqual(Math.ceil(view.top) + view.height - HEAD_HEIGHT);
    expect(top + ROW_HEIGHT).toBeLessThanOrEqual(geometry.bodyHeight);
  }
});

test("a long list of findings comes in parts, and a cell can open any of them", async ({ page }) => {
  await pick(page, { "many.csv": `Name,Marks,Score\n${"Ana,XXXXXXXXXXXX,290\n".repeat(120)}` });
  await expect(verdict(page)).toHaveText("120 mistakes to correct");
  await expect(page.locator(".finding")).toHaveCount(50);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(page.locator(".finding")).toHaveCount(100);
  await page.getByRole("grid").press("ControlOrMeta+End");
  await expect(findings(page).getByRole("button", { name: "Row 121", expanded: true })).toBeInViewport();
});
