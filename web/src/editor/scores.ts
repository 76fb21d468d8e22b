// Each score, after what it is the score of.

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { ScriptOutline, FileReading } from "../engine/protocol";

class Score extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  eq(other: Score): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "cm-score", textContent: this.text });
  }
}

const setScores = StateEffect.define<ScriptOutline["scores"]>();

export function scoresAfter(offsets: ScriptOutline["scores"]) {
  return setScores.of(offsets);
}

export function scoresBeside(doc: Text, lines: FileReading["scores"]) {
  return setScores.of(lines.filter(([line]) => line <= doc.lines).map(([line, text]) => [doc.line(line).to, text]));
}

export const scores = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { changes, effects, newDoc }) {
    const next = effects.find((effect) => effect.is(setScores))?.value;
    if (!next) return shown.map(changes);
    const ranges = next
      .filter(([offset]) => offset <= newDoc.length)
      .map(([offset, text]) => Decoration.widget({ widget: new Score(text), side: 1 }).range(offset));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
