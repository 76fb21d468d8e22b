// What the page has to tell the user, until they dismiss it.

import { signal } from "@preact/signals";

export interface PageNotice {
  text: string;
  action?: { label: string; run: () => void };
}

export const notices = signal<readonly PageNotice[]>([]);

export function tell(text: string, action?: PageNotice["action"]): void {
  const others = notices.peek().filter((notice) => notice.text !== text);
  notices.value = [...others, action ? { text, action } : { text }];
}

export function dismiss(notice: PageNotice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}
