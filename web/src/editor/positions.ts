// The library counts lines and code points from 1; the editor counts UTF-16 units from 0.

import { Text } from "@codemirror/state";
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

export function rangeOf(doc: Text, place: Label): { from: number; to: number } {
  return { from: offsetOf(doc, place.line, place.column), to: offsetOf(doc, place.end_line, place.end_column) };
}

export function changeOf(doc: Text, edit: Label) {
  return { ...rangeOf(doc, edit), insert: edit.text };
}

export function withFix(text: string, edit: Label): string {
  const { from, to, insert } = changeOf(Text.of(text.split("\n")), edit);
  return text.slice(0, from) + insert + text.slice(to);
}
