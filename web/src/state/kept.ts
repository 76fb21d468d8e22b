// Small values that survive a reload. Files are too large for this store: see `shelf.ts`.

import { type Signal, signal } from "@preact/signals";
import { tell } from "./notices";

// Pages that are opened from a disk may share one store.
const PREFIX = "kata.1.";

/**
 * A signal whose value, which must be JSON, is kept under `key` until the user has the page forget it.
 * `complete` adds what a value lacks because an earlier version stored it.
 */
export function kept<T>(key: string, initial: T, complete = (stored: T) => stored): Signal<T> {
  const stored = recall(PREFIX + key, initial);
  const value = signal(stored === initial ? initial : complete(stored));
  let last = value.peek();
  value.subscribe((next) => {
    if (next !== last) keep(PREFIX + key, next === initial ? null : JSON.stringify(next));
    last = next;
  });
  return value;
}

export function forgetKept(): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  }
}

let hasWarned = false;

export function warnOfNoRoom(): void {
  if (!hasWarned) tell("This browser will not keep your work. Download what you need before you close the page.");
  hasWarned = true;
}

function recall<T>(key: string, initial: T): T {
  try {
    const json = localStorage.getItem(key);
    return json === null ? initial : (JSON.parse(json) as T);
  } catch {
    return initial;
  }
}

function keep(key: string, json: string | null): void {
  try {
    if (json === null) localStorage.removeItem(key);
    else localStorage.setItem(key, json);
  } catch {
    warnOfNoRoom();
  }
}
