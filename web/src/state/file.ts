import type { Settings } from "../engine/protocol";

/** A file on the page. It is never changed, but replaced. */
export interface SheetFile {
  readonly name: string;
  /** As it was dropped. Null for one that began as text. */
  readonly bytes: Uint8Array | null;
  /** What it now says. Null for a dropped file that was not edited, whose text is in its reading. */
  readonly text: string | null;
  /** Whether it holds typing or fixes that the user has nowhere else. */
  readonly isEdited: boolean;
  /** All but the rules, which are the group's. */
  readonly settings: Settings;
}

export function textFile(name: string, text: string): SheetFile {
  return { name, bytes: null, text, isEdited: false, settings: {} };
}

export function isScript(file: SheetFile): boolean {
  return /.\.kata$/i.test(file.name);
}

const collator = new Intl.Collator("en", { numeric: true });

/** Puts week2 before week10. */
export function inOrder(files: readonly SheetFile[]): SheetFile[] {
  return [...files].sort((a, b) => collator.compare(a.name, b.name));
}

export function isSameContent(a: SheetFile, b: SheetFile): boolean {
  return a.bytes === b.bytes && a.text === b.text;
}
