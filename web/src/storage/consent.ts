// Whether anything may be kept beyond the tab.

import { signal } from "@preact/signals";

const KEY = "kata.may-keep";

/** Pages that are opened from a disk share one store. Of the main browsers, only Firefox is known to keep them apart. */
export const isStoreShared = location.protocol === "file:" && !navigator.userAgent.includes("Firefox/");

export const mayKeep = signal(!isStoreShared || hasAgreed());

addEventListener("storage", () => (mayKeep.value = !isStoreShared || hasAgreed()));

function hasAgreed(): boolean {
  try {
    return localStorage.getItem(KEY) !== null;
  } catch {
    return false;
  }
}

export function agreeToKeep(): void {
  mayKeep.value = true;
  try {
    localStorage.setItem(KEY, "yes");
  } catch {
    // Then the user is asked again next time.
  }
}
