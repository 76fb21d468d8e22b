import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type BrowserContext, expect, type Page } from "@playwright/test";
import { button, downloaded, example, HOST, notices, openView, PAGE, reload, test, whenStored } from "./support/page";
import { fileNames, findings, leagueFiles, openExample, pick, sheetText, verdict, wall } from "./support/sheets";

const GAME = "Ana: XXXXXXXXXXXX\n";

async function newTab(context: BrowserContext, address = HOST): Promise<Page> {
  const tab = await context.newPage();
  await tab.goto(address);
  return tab;
}

/** The tabs that are opened from now on hear nothing of each other, as if they were asleep. */
async function deafenTabs(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => undefined;
    addEventListener("focus", (event) => {
      if (event.target === window) event.stopImmediatePropagation();
    });
  });
}

test("two tabs share their work, with no Web Locks, and the second goes on alone", async ({ page, context }) => {
  expect(await page.evaluate(() => "locks" in navigator)).toBe(false);
  await pick(page, { "a.txt": GAME });
  await openView(page, "Standings");
  await page.getByLabel("Title").fill("Trios");
  await whenStored(page);

  const second = await newTab(context);
  await second.getByLabel("Handicap, %").fill("90");
  await second.getByLabel("Handicap base").fill("220");
  await expect(page.getByLabel("Handicap base")).toHaveValue("220");
  await page.close();
  await pick(second, { "b.txt": "Bo: XXXXXXXXXXXX\n" });
  await expect(fileNames(second)).toHaveText(["a.txt", "b.txt"]);
  await reload(second);
  await expect(fileNames(second)).toHaveText(["a.txt", "b.txt"]);
  await expect(wall(second).getByRole("heading", { level: 1 })).toHaveText("Trios");
  await expect(second.getByLabel("Handicap, %")).toHaveValue("90");
});

test("two tabs that change one file without knowing keep both versions", async ({ page, context }) => {
  await pick(page, { "a.txt": GAME });
  await expect(verdict(page)).toHaveText("No mistakes");
  await whenStored(page);
  await deafenTabs(context);
  const [one, other] = [await newTab(context), await newTab(context)];
  await expect(sheetText(other)).toContainText("Ana:");
  await sheetText(one).fill("Bo: XXXXXXXXXXXX");
  await whenStored(one);
  await sheetText(other).fill("Cy: XXXXXXXXXXXX");
  await expect(notices(other)).toContainText("There were two versions of a.txt");
  await reload(other);
  await expect(sheetText(other)).toContainText("Bo:");
  await fileNames(other).getByText("a (2).txt").click();
  await expect(sheetText(other)).toContainText("Cy:");
  await expect(verdict(other)).toHaveText("Left out");
});

test("undo never takes back another tab's work", async ({ page, context }) => {
  await pick(page, { "a.txt": GAME });
  await pick(page, { "a.txt": GAME });
  await notices(page).getByText("replaced").hover();
  await whenStored(page);
  await sheetText(await newTab(context)).fill("Bo: XXXXXXXXXXXX");
  await expect(sheetText(page)).toContainText("Bo:");
  await notices(page).getByRole("button", { name: "Undo" }).click();
  await expect(notices(page)).toContainText("it was not undone");
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(sheetText(page)).toContainText("Bo:");
});

test("an open tab stores its work again when the browser has cleared it", async ({ page, context }) => {
  await pick(page, { "a.txt": GAME });
  await whenStored(page);
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.clearDataForOrigin", { origin: new URL(HOST).origin, storageTypes: "indexeddb" });
  await pick(page, { "b.txt": GAME });
  await reload(page);
  await expect(fileNames(page)).toHaveText(["a.txt", "b.txt"]);
});

test("“Forget everything” holds in every tab", async ({ page, context }) => {
  await pick(page, { "a.txt": GAME });
  await whenStored(page);
  const second = await newTab(context);
  second.once("dialog", (dialog) => void dialog.accept());
  await button(second, "Forget everything").click();
  await expect(verdict(page)).toHaveText("2 mistakes to correct");
});

const FAILURES: Record<string, () => void> = {
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  refused: () => {
    for (const store of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, store, {
        get() {
          throw new DOMException("refused", "SecurityError");
        },
      });
    }
  },
};

for (const [failure, script] of Object.entries(FAILURES)) {
  test(`where storage is ${failure}, the page says so, and everything can be saved and dropped back`, async ({
    page,
    context,
  }) => {
    const failing = await context.newPage();
    await failing.addInitScript(script);
    await failing.goto(HOST);
    await pick(failing, { ...leagueFiles("house.kata", "roster.csv", "week1.csv"), "z.xlsx": example("unsaved.xlsx") });
    await expect(failing.getByRole("alert")).toContainText("This browser is not keeping your work");
    await openView(failing, "Standings");
    await failing.getByText("sheets counted").click();
    await failing.getByRole("checkbox", { name: "z.xlsx" }).uncheck();
    await failing.getByLabel("Title").fill("Équipes");
    const sheet = await downloaded(failing, "Download");
    const download = failing.waitForEvent("download");
    await failing.getByRole("alert").getByRole("button", { name: "Save everything" }).click();
    const saved = readFileSync(await (await download).path());
    await expect(failing.getByRole("alert")).toHaveCount(0);

    await pick(page, { "cut.json": saved.subarray(0, 900), "kata.json": saved });
    await expect(notices(page)).toContainText("Not added: cut.json is damaged");
    await expect(fileNames(page)).toHaveCount(4);
    await openView(page, "Standings");
    expect(await downloaded(page, "Download")).toBe(sheet);
    await fileNames(page).getByText("z.xlsx").click();
    await expect(page.getByRole("grid")).toBeVisible();
  });
}

/** How many values a page can read in the browser's stores. */
function storedValues(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>(
        (resolve) =>
          (request.onsuccess = () => {
            resolve(request.result);
          }),
      );
    let count = localStorage.length + sessionStorage.length;
    for (const { name = "" } of await indexedDB.databases()) {
      const db = await result(indexedDB.open(name));
      for (const store of db.objectStoreNames) count += await result(db.transaction(store).objectStore(store).count());
      db.close();
    }
    return count;
  });
}

test("from a disk, nothing is kept until the user agrees, and then the browser is asked to hold on to it", async ({
  page,
  context,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve(Boolean((document.title = "asked to persist")));
  });
  await page.goto(PAGE.href);
  await pick(page, { "a.txt": GAME });
  await expect(page.getByRole("alert")).toContainText("any other page that you open from your disk could then read it");
  await openView(page, "Scripts");
  await page.getByLabel("Line to try").pressSequentially("1 + 1\n2");
  await expect(page.locator(".transcript-print")).toHaveText("2");
  const stranger = await newTab(context, pathToFileURL(`${import.meta.dirname}/../index.html`).href);
  expect(await storedValues(stranger)).toBe(0);

  await button(page, "Keep my work").click();
  await expect(page).toHaveTitle("asked to persist");
  await reload(page);
  await expect(fileNames(page)).toHaveText(["a.txt"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await storedValues(stranger)).toBeGreaterThan(0);
});

/** Stores what version 1 of the page did for a user with a season, a script in an example, and a corrected example. */
async function storeAsVersion1(page: Page): Promise<void> {
  const texts = leagueFiles("house.kata", "roster.csv", "week1.csv", "week2.csv", "week3.csv");
  await page.evaluate(async (league) => {
    const dropped = (name: string, text = league[name]) => ({
      name,
      bytes: new TextEncoder().encode(text),
      text: null,
      isEdited: false,
      settings: {},
    });
    const typed = (name: string, text = "") => ({ name, bytes: null, text, isEdited: true, settings: {} });
    const roles = [1, 2].map((column) => ({
      column,
      header: ["Qui", "Alpha", "Beta"][column],
      role: `game${String(column)}`,
    }));
    const files = {
      ...Object.fromEntries(
        ["house.kata", "roster.csv", "week1.csv", "week2.csv"].map((name) => [`yours/${name}`, dropped(name)]),
      ),
      "yours/odd.csv": { ...dropped("odd.csv", "Qui,Alpha,Beta\nAna,150,160\nBo,140,171\n"), settings: { roles } },
      "yours/Sheet 1": { ...typed("Sheet 1", "Bo: X 7/ 81"), settings: { partial: true } },
      "poker/Script 1.kata": typed("Script 1.kata", "print 42"),
      "league/week3.csv": typed("week3.csv", league["week3.csv"]?.replace("204,179", "204,197")),
    };
    const values = {
      view: "standings",
      group: "yours",
      history: ["1 + 1"],
      "yours.house": "house.kata",
      "yours.league": { title: "Old trios", handicap: "", week: "1" },
      "yours.leftOut": ["odd.csv", "Sheet 1"],
      "yours.skipBad": true,
    };
    for (const [key, value] of Object.entries(values)) localStorage.setItem(`kata.1.${key}`, JSON.stringify(value));
    const request = indexedDB.open("kata.1");
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("files");
      for (const [key, file] of Object.entries(files)) store.put(file, key);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, texts);
}

for (const [where, address] of [
  ["a host", HOST],
  ["a disk", PAGE.href],
] as const) {
  test(`what version 1 kept opens whole from ${where}, visit after visit`, async ({ page }) => {
    await page.goto(address);
    await expect(verdict(page)).toHaveText("2 mistakes to correct");
    await storeAsVersion1(page);
    for (const visit of [1, 2, 3]) {
      await page.reload();
      await page.getByRole("button", { name: "Your files", exact: true }).click();
      await expect(fileNames(page)).toHaveText([
        "odd.csv",
        "roster.csv",
        "Sheet 1",
        "week1.csv",
        "week2.csv",
        "house.kata",
        "Script 1.kata",
      ]);
      await openView(page, "Standings");
      await expect(wall(page).locator("header")).toHaveText(/Old trios\s*After week 2/);
      await expect(wall(page)).toContainText("Handicap: by the house rules.");
      for (const name of ["odd.csv", "Sheet 1"]) {
        await fileNames(page).getByText(name).click();
        await expect(findings(page).getByRole("heading")).toHaveText("Left out");
      }
      await openView(page, "Scripts");
      await page.getByLabel("Line to try").press("ArrowUp");
      await expect(page.getByLabel("Line to try")).toHaveText("1 + 1");
      await openExample(page, "League");
      await expect(verdict(page)).toHaveText("1 mistake to correct");
      if (address !== HOST && visit === 2) await button(page, "Keep my work").click();
      if (address === HOST || visit > 1) await whenStored(page);
    }
  });
}
