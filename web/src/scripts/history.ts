// The prompt's earlier entries.

import { kept } from "../state/kept";

const MOST_ENTRIES = 200;

const entries = kept<string[]>("history", []);
/** How far back the entry on show is. At 0 it is `draft`. */
let steps = 0;
let draft = "";

export function remember(entry: string): void {
  steps = 0;
  if (entries.value.at(-1) !== entry) entries.value = [...entries.value, entry].slice(-MOST_ENTRIES);
}

/** The entry before or after the one on show, if there is one. */
export function recall(direction: "earlier" | "later", shown: string): string | undefined {
  const next = steps + (direction === "earlier" ? 1 : -1);
  if (next < 0 || next > entries.value.length) return undefined;
  if (steps === 0) draft = shown;
  steps = next;
  return steps === 0 ? draft : entries.value.at(-steps);
}
