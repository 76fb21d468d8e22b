// What the page has just done, or could not do. Whatever lasts is shown elsewhere, since a notice goes by itself.

import { signal } from "@preact/signals";

export interface PageNotice {
  text: string;
  actions: { label: string; run: () => void }[];
}

export const notices = signal<readonly PageNotice[]>([]);

export function tell(text: string, ...actions: PageNotice["actions"]): void {
  notices.value = [...notices.peek().filter((notice) => notice.text !== text), { text, actions }];
}

export function dismiss(notice: PageNotice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}
