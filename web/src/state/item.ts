// A workspace is a set of items. Each is changed, undone and stored by itself, so two tabs rarely want the same one.

import type { SavedAnswer, LeagueForm, SheetName } from "../engine/protocol";
import type { SheetFile } from "./file";

export type Item =
  | { readonly kind: "file"; readonly file: SheetFile }
  | { readonly kind: "rules"; readonly name: string | null }
  | { readonly kind: "house"; readonly name: string | null }
  | { readonly kind: "league"; readonly field: LeagueField; readonly text: string }
  | { readonly kind: "order"; readonly sheets: SheetName[] }
  | { readonly kind: "answer"; readonly answer: SavedAnswer };

/** The last week to count is not a rule of the league, but a way to look at it. */
export type LeagueField = Exclude<keyof LeagueForm, "week">;

export const EMPTY_RULES: Record<LeagueField, string> = {
  title: "",
  handicap: "",
  base: "",
  establish: "",
  blind: "",
  vacancy: "",
  game_points: "",
  series_points: "",
  bowler_game_points: "",
  bowler_series_points: "",
  lineup: "",
  bye: "",
  min_games: "",
  from_week: "",
};

export const LEAGUE_FIELDS = Object.keys(EMPTY_RULES) as LeagueField[];

export function fileItem(file: SheetFile): Item {
  return { kind: "file", file };
}

export function answerItem(answer: SavedAnswer): Item {
  return { kind: "answer", answer };
}

/** An item for each field that is filled in. */
export function leagueItems(form: Partial<LeagueForm>): Item[] {
  return LEAGUE_FIELDS.flatMap((field) => (form[field] ? { kind: "league", field, text: form[field] } : []));
}

/** An item replaces any other with its key. */
export function keyOf(item: Item): string {
  switch (item.kind) {
    case "file":
      return `file/${item.file.name}`;
    case "league":
      return `league/${item.field}`;
    case "answer": {
      const { scope, change } = item.answer;
      const where = scope.type === "file" ? [scope.name, scope.worksheet] : [scope.headers];
      const what = change.type === "role" ? change.column : change.type === "accept" ? change.question : change.line;
      return `answer/${JSON.stringify([...where, change.type, what])}`;
    }
    default:
      return item.kind;
  }
}
