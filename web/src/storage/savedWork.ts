// "Save everything": the user's files, rules and answers as one JSON file, which can be dropped back in.

import { fromBase64, toBase64 } from "../base64";
import type { Item } from "../state/item";
import { isItem } from "./schema";

const START = '{"kata":"saved work"';
const VERSION = 1;

export function writeSavedWork(items: readonly Item[]): string {
  const replacer = (_key: string, value: unknown) => (value instanceof Uint8Array ? toBase64(value) : value);
  return JSON.stringify({ kata: "saved work", version: VERSION, items }, replacer);
}

/** An editor may have laid it out again. */
export async function isSavedWork(file: File): Promise<boolean> {
  const start = await file.slice(0, 100).text();
  return start.replace(/\s/g, "").startsWith(START.replace(/\s/g, ""));
}

/** Null unless all of it is sound. */
export function readSavedWork(json: string): Item[] | null {
  const reviver = (key: string, value: unknown) =>
    key === "bytes" && typeof value === "string" ? fromBase64(value) : value;
  try {
    const { version, items } = JSON.parse(json, reviver) as { version?: unknown; items?: unknown };
    return version === VERSION && Array.isArray(items) && items.every(isItem) ? items : null;
  } catch {
    return null;
  }
}
