// The library counts lines and code points from 1; the editor counts UTF-16 units from 0.

import { ChangeSet, Text } from "@codemirror/state";
import type { Label } from "../engine/protocol";

export function offsetOf(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(1, line));
  let offset = 0;
  for (let count = 1; count < column && offset < text.length; count++) {
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + offset;
}

export function rangeOf(doc: Text, place: Omit<Label, "text">): { from: number; to: number } {
  return { from: offsetOf(doc, place.line, place.column), to: offsetOf(doc, place.end_line, place.end_column) };
}

export function changesOf(doc: Text, fix: Label[]): ChangeSet {
  const changes = fix.map((edit) => ({ ...rangeOf(doc, edit), insert: edit.text }));
  return ChangeSet.of(changes, doc.length);
}

export function withFix(text: string, fix: Label[]): string {
  const doc = Text.of(text.split("\n"));
  return changesOf(doc, fix).apply(doc).toString();
}
