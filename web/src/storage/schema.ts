// The shape of a stored item. What comes from a store or a file may be damaged, so it is checked.

import * as v from "valibot";
import type { SavedAnswer } from "../engine/protocol";
import { type Item, LEAGUE_FIELDS } from "../state/item";

const text = v.string();
const maybeText = v.nullable(text);
export const column = v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(2 ** 16));

export const settings = v.partial(
  v.object({ game: text, lang: text, table: text, sheet: text, partial: v.boolean(), odds: v.boolean() }),
);

export const content = {
  name: text,
  bytes: v.nullable(v.instance(Uint8Array)),
  text: maybeText,
  isEdited: v.boolean(),
};

const answer: v.GenericSchema<SavedAnswer> = v.object({
  scope: v.variant("type", [
    v.object({ type: v.literal("headers"), headers: v.array(text) }),
    v.object({ type: v.literal("file"), name: text, worksheet: maybeText }),
  ]),
  change: v.variant("type", [
    v.object({ type: v.literal("role"), column, header: text, role: text }),
    v.object({ type: v.picklist(["add_rule", "remove_rule"]), line: text }),
    v.object({ type: v.literal("accept"), question: text }),
  ]),
});

const item: v.GenericSchema<Item> = v.variant("kind", [
  v.object({
    kind: v.literal("file"),
    file: v.object({ ...content, settings, isLeftOut: v.boolean(), isDistinct: v.boolean(), added: v.number() }),
  }),
  v.object({ kind: v.picklist(["rules", "house"]), name: maybeText }),
  v.object({ kind: v.literal("league"), field: v.picklist(LEAGUE_FIELDS), text }),
  v.object({ kind: v.literal("order"), sheets: v.array(v.object({ file: text, worksheet: maybeText })) }),
  v.object({ kind: v.literal("answer"), answer }),
]);

export function isItem(value: unknown): value is Item {
  return v.is(item, value);
}
