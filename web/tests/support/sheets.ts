// What the tests of the Check view share.

import { expect, type Locator, type Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { example } from "./page";

export async function pick(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(content),
  }));
  await (await chooser).setFiles(payloads);
  await expect(page.locator(".intake")).toHaveAttribute("aria-busy", "false");
}

/** Drops files on an element, which may be in a frame. */
export async function drop(target: Locator, files: Record<string, string>): Promise<void> {
  await target.evaluate((element, texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) dataTransfer.items.add(new File([text], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Some files of the example league, by their names. */
export function leagueFiles(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, example(`league/${name}`).toString()]));
}

export function fileNames(page: Page): Locator {
  return page.getByRole("list", { name: "Your files" }).locator(".file-name");
}

export function cell(page: Page, text: string): Locator {
  return page.getByRole("gridcell", { name: text, exact: true });
}

export function wall(page: Page): Locator {
  return page.frameLocator("iframe").locator("body");
}

export async function openExample(page: Page, title: string): Promise<void> {
  await page.getByRole("button", { name: title, exact: true }).click();
}

export function findings(page: Page): Locator {
  return page.getByRole("region", { name: "What was found" });
}

export function verdict(page: Page): Locator {
  return findings(page).getByRole("heading");
}

export function activeCell(page: Page): Locator {
  return page.locator("#active-cell");
}

export function sheetText(page: Page): Locator {
  return page.getByRole("region", { name: "Sheet" }).getByRole("textbox");
}

const OFFICE = "http://schemas.openxmlformats.org";

/** The least that makes an xlsx file of these worksheets, each of at most 26 columns. */
export function workbook(sheets: Record<string, (string | number)[][]>): Uint8Array {
  const entries = Object.entries(sheets).map(([name, rows], index) => ({ name, rows, id: String(index + 1) }));
  const list = entries.map(({ name, id }) => `<sheet name="${name}" sheetId="${id}" r:id="r${id}"/>`).join("");
  const parts: Record<string, string> = {
    "_rels/.rels": relations([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels": relations(entries.map(({ id }) => ["worksheet", `worksheets/sheet${id}.xml`])),
    "xl/workbook.xml": `<workbook xmlns:r="${OFFICE}/officeDocument/2006/relationships"><sheets>${list}</sheets></workbook>`,
  };
  for (const { id, rows } of entries) {
    parts[`xl/worksheets/sheet${id}.xml`] = `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

function relations(targets: [kind: string, target: string][]): string {
  const items = targets.map(([kind, target], index) => {
    const type = `${OFFICE}/officeDocument/2006/relationships/${kind}`;
    return `<Relationship Id="r${String(index + 1)}" Type="${type}" Target="${target}"/>`;
  });
  return `<Relationships>${items.join("")}</Relationships>`;
}

function row(values: (string | number)[], index: number): string {
  const cells = values.map((value, column) => {
    const address = String.fromCharCode(65 + column) + String(index + 1);
    if (typeof value === "number") return `<c r="${address}"><v>${String(value)}</v></c>`;
    return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  });
  return `<row r="${String(index + 1)}">${cells.join("")}</row>`;
}
