// Each score, at the end of its line.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Reading } from "../engine/protocol";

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

export const setScores = StateEffect.define<Reading["scores"]>();

export const scores = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { changes, effects, newDoc }) {
    const next = effects.find((effect) => effect.is(setScores))?.value;
    if (!next) return shown.map(changes);
    const ranges = next
      .filter(([line]) => line <= newDoc.lines)
      .map(([line, text]) => Decoration.widget({ widget: new Score(text), side: 1 }).range(newDoc.line(line).to));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
