// Small values that survive a reload, such as the view that is open. A tab does not follow another's.

import { effect, type Signal, signal } from "@preact/signals";
import { mayKeep } from "./consent";

// Pages that are opened from a disk may share one store.
const PREFIX = "kata.1.";

/** A signal whose value, which must be JSON, is kept under `key`. */
export function preference<T>(key: string, initial: T): Signal<T> {
  const value = signal(recall(key, initial));
  let kept = value.peek();
  effect(() => {
    if (value.value !== kept && mayKeep.value) keep(key, (kept = value.value));
  });
  return value;
}

export function recall<T>(key: string, initial: T): T {
  try {
    const json = localStorage.getItem(PREFIX + key);
    return json === null ? initial : (JSON.parse(json) as T);
  } catch {
    return initial;
  }
}

/** Undefined removes it. */
export function keep(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // None of this is the user's work, whose loss `sync.ts` reports.
  }
}

export function forgetPreferences(): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("kata.")) localStorage.removeItem(key);
  }
}
