// Playwright needs its own build of Firefox. Puppeteer drives the ordinary one.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { browserPath } from "./support/browsers";
import { PAGE } from "./support/page";

test("from a disk, Firefox takes a drop and a correction, and has both after a reload", async () => {
  test.slow();
  const browser = await launch({
    browser: "firefox",
    executablePath: browserPath("FIREFOX", "firefox", "firefox-esr"),
  });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 800 });
    const texts = (selector: string) =>
      expect.poll(() => page.$$eval(selector, (all) => all.map((one) => one.textContent)), { timeout: 30_000 });
    await page.goto(PAGE.href);
    await texts(".verdict > h2").toEqual(["2 mistakes to correct"]);

    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["Name,Game 1,Game 2,Total\nBo,134,171,314\n"], "a.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    await texts(".verdict > h2").toEqual(["1 mistake to correct"]);
    await page.click('[aria-rowindex="3"] > [aria-colindex="3"]');
    await page.keyboard.type("143");
    await page.keyboard.press("Enter");
    await texts(".verdict > h2").toEqual(["No mistakes"]);

    await expect
      .poll(() => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))))
      .toBe(true);
    await page.reload();
    await texts('[aria-rowindex="3"] > [role=gridcell]').toEqual(["Bo", "143", "171", "314"]);
    await texts(".verdict > h2").toEqual(["No mistakes"]);
  } finally {
    await browser.close();
  }
});
