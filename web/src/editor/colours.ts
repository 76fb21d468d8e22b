// A script's colours. The library says what each token is.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { ColouredToken } from "../engine/protocol";

export const setColours = StateEffect.define<ColouredToken[]>();

export const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { changes, effects, newDoc }) {
    const tokens = effects.find((effect) => effect.is(setColours))?.value;
    if (!tokens) return shown.map(changes);
    const ranges = tokens
      .filter(([from, to]) => from < to && to <= newDoc.length)
      .map(([from, to, kind]) => Decoration.mark({ class: `cm-${kind}` }).range(from, to));
    return Decoration.set(ranges);
  },
  provide: (field) => EditorView.decorations.from(field),
});
