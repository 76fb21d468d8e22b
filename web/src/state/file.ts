import type { FileSettings } from "../engine/protocol";

/** A file on the page. It is never changed, but replaced. */
export interface SheetFile {
  readonly name: string;
  /** As it was dropped. Null for one that began as text. */
  readonly bytes: Uint8Array | null;
  /** What it now says. Null for a dropped file that was not edited, whose text is in its reading. */
  readonly text: string | null;
  /** Whether it holds typing or fixes that the user has nowhere else. */
  readonly isEdited: boolean;
  readonly settings: FileSettings;
  /** Whether the standings do without it. */
  readonly isLeftOut: boolean;
  /** Whether the user has said that it is not a version of another file, though it is named like one. */
  readonly isDistinct: boolean;
  /** When it came, in milliseconds since 1970. */
  readonly added: number;
}

export function newFile(name: string, content: string | Uint8Array): SheetFile {
  const [bytes, text] = typeof content === "string" ? [null, content] : [content, null];
  return { name, bytes, text, isEdited: false, settings: {}, isLeftOut: false, isDistinct: false, added: Date.now() };
}

export function isScript(name: string): boolean {
  return /.\.kata$/i.test(name);
}

export function isLayout(name: string): boolean {
  return /.\.layout$/i.test(name);
}

/** The extension has its dot, or is empty. */
export function splitName(name: string): [stem: string, extension: string] {
  const [, stem = name, extension = ""] = /^(.+)(\.\w+)$/.exec(name) ?? [];
  return [stem, extension];
}

const collator = new Intl.Collator("en", { numeric: true });

/** Puts `week2` before `week10`, and `scores.csv` before `scores (2).csv`. */
export function byName(a: SheetFile, b: SheetFile): number {
  return collator.compare(splitName(a.name)[0], splitName(b.name)[0]) || collator.compare(a.name, b.name);
}

export function isSameContent(a: SheetFile, b: SheetFile): boolean {
  const [one, other] = [a.bytes, b.bytes];
  const areBytesSame =
    one === other || (one?.length === other?.length && one?.every((byte, at) => byte === other?.[at]));
  return a.text === b.text && areBytesSame === true;
}
