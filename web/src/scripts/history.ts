// The prompt's earlier entries.

import { preference, recall as stored } from "../storage/preferences";

const KEY = "history";
const MOST_ENTRIES = 200;

const entries = preference<string[]>(KEY, []);
/** How far back the entry on show is. At 0 it is the one that was being typed. */
let steps = 0;
/** What was typed at each of those places, until the next entry. */
const drafts = new Map<number, string>();

/** A line that was put aside to enter an earlier one is remembered too, and so are the entries of other tabs. */
export function remember(entry: string): void {
  const putAside = steps > 0 ? (drafts.get(0) ?? "") : "";
  const all = [...stored<string[]>(KEY, []), ...entries.value, putAside, entry].filter((line) => line.trim() !== "");
  entries.value = all.filter((line, index) => all.lastIndexOf(line) === index).slice(-MOST_ENTRIES);
  steps = 0;
  drafts.clear();
}

/** The entry before or after the one on show, if there is one. */
export function recall(direction: "earlier" | "later", shown: string): string | undefined {
  const next = steps + (direction === "earlier" ? 1 : -1);
  if (next < 0 || next > entries.value.length) return undefined;
  drafts.set(steps, shown);
  steps = next;
  return drafts.get(steps) ?? entries.value.at(-steps);
}
