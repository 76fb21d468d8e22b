import { expect, type Locator, type Page } from "@playwright/test";
import { button, example, notices, openView, test } from "./support/page";
import {
  activeCell,
  cell,
  drop,
  fileNames,
  findings,
  leagueFiles,
  openExample,
  pick,
  verdict,
  wall,
} from "./support/sheets";

/** The text of each element that is wider than its box, or that sticks out of its panel. */
function cut(elements: Locator): Promise<string[]> {
  return elements.evaluateAll((all) =>
    all
      .filter((element) => {
        const edge = (element.closest(".panel") ?? element.ownerDocument.documentElement).getBoundingClientRect().right;
        const sticksOut = !element.closest(".grid") && element.getBoundingClientRect().right > edge + 1;
        return sticksOut || element.scrollWidth > element.clientWidth + 1;
      })
      .map((element) => element.textContent),
  );
}

async function showWall(page: Page): Promise<void> {
  await openView(page, "Standings");
  await button(page, "Show the standings anyway").click();
  await expect(wall(page)).toContainText("Thursday trios");
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true });

  test("the first screen says what the page is for, and a finding brings its cell into view", async ({ page }) => {
    await expect(page.getByRole("complementary").getByText("Checks score sheets")).toBeInViewport({ ratio: 1 });
    await expect(button(page, "Choose files")).toBeInViewport({ ratio: 1 });
    await findings(page).getByRole("button", { name: "Ana Li's average" }).click();
    await expect(activeCell(page)).toHaveText("152");
    await expect(activeCell(page)).toBeInViewport({ ratio: 1 });
    await page.getByRole("region", { name: "Sheet" }).getByRole("button", { name: "Change 152 to 151" }).tap();
    await expect(activeCell(page)).toHaveText("151");
  });

  test("names stay in view as the grid scrolls, and cover no chosen cell", async ({ page }) => {
    await pick(page, { "league.csv": example("league.csv") });
    await cell(page, "Chloé").click();
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) {
      await page.keyboard.press(key);
      await expect(cell(page, "Chloé")).toBeInViewport({ ratio: 0.9 });
      await expect(activeCell(page)).toBeInViewport({ ratio: 0.9 });
      const [name, chosen] = [await cell(page, "Chloé").boundingBox(), await activeCell(page).boundingBox()];
      expect(chosen?.x).toBeGreaterThanOrEqual((name?.x ?? NaN) + (name?.width ?? NaN) - 1);
    }
  });

  test("Run brings the output into view", async ({ page }) => {
    await openExample(page, "Script");
    await button(page, "Run").click();
    await expect(page.getByText("Finished.")).toBeInViewport();
  });

  test("no figure is cut, and messages and scorecards fit", async ({ page }) => {
    await expect(activeCell(page)).toHaveText("179");
    expect(await cut(page.locator(".grid-cell > span").filter({ hasText: /^\d+$/ }))).toEqual([]);
    await showWall(page);
    expect(await cut(wall(page).locator("td"))).toEqual([]);
    await openView(page, "Scripts");
    await page
      .getByLabel("Line to try")
      .pressSequentially("XXXXXXXXXXXX\nX 7/ 87 X -8 8/ -6 X X X81 # with a long remark at its end\n");
    await expect(page.locator(".transcript-finding")).toBeVisible();
    await expect(page.locator(".scorecard-total").last()).toHaveText("300");
    expect(await cut(page.locator(".scorecard-total, .transcript-finding > *, .transcript, .app-body"))).toEqual([]);
  });

  test("a notice covers nothing, and goes by itself", async ({ page }) => {
    await page.clock.install();
    await pick(page, { "a.pdf": "%PDF-1.7\n" });
    await expect(notices(page)).toContainText("Not added");
    const [body, notice] = [await page.locator(".app-body").boundingBox(), await notices(page).boundingBox()];
    expect(notice?.y).toBeGreaterThanOrEqual((body?.y ?? NaN) + (body?.height ?? NaN));
    await page.mouse.move(0, 0);
    await expect(async () => {
      await page.clock.fastForward(20_000);
      await expect(notices(page)).toBeEmpty({ timeout: 100 });
    }).toPass();
  });
});

test("the standings sheet scrolls by keyboard, and takes a drop", async ({ page }) => {
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
  await showWall(page);
  const sheet = page.getByRole("group", { name: "The sheet for the wall" });
  await button(page, "Print").press("Tab");
  await expect(sheet).toBeFocused();
  await expect(wall(page).locator(".notes").last()).not.toBeInViewport();
  await page.keyboard.press("End");
  await expect(wall(page).locator(".notes").last()).toBeInViewport();

  await drop(wall(page), leagueFiles("week1.csv"));
  await expect(fileNames(page)).toHaveText(["week1.csv"]);
});
