// What the page asks of the library, and what it is told. The other side is `src/web/` in the library.
//
// Texts are plain, and a backtick in a message opens or closes a piece of quoted input.

/** Each question, with its reply. */
export interface Questions {
  catalogue: { ask: Record<string, never>; reply: Catalogue };
  /** Reads a file that was put on the desk. `has_crashed` says that the last try killed the worker. */
  read: { ask: { file: string; settings: Settings; has_crashed?: boolean }; reply: Reading };
  /** The entries on a line, as the file was last read. In a workbook, `tab` is the worksheet's place. */
  workings: { ask: { file: string; tab: number; line: number }; reply: Working[] };
  /** Of these files, in this order, as each was last read. Those of other games are left out. */
  standings: { ask: { files: string[]; house: string | null; rules: LeagueForm; skip_bad: boolean }; reply: Standings };
  explain: { ask: { code: string }; reply: Paragraph[] };
  /** Runs nothing. */
  outline: { ask: { name: string; text: string; settings: Settings }; reply: Outline };
  /** Null if the script has syntax errors. */
  format: { ask: { name: string; text: string }; reply: string | null };
  /** Sends `print` and `finding` notices. `load` sees the desk's files. */
  run: { ask: { name: string; text: string; settings: Settings }; reply: null };
  /** One entry at the prompt, which keeps its names and its own settings. Sends `print`, `finding` and `error`. */
  enter: { ask: { entry: string }; reply: null };
  /** About an entry that is being typed at the prompt. */
  typing: { ask: { entry: string }; reply: { hint: string | null; needs_more: boolean; tokens: Token[] } };
  /** What the word that ends `before` could become at the prompt. It starts at `from`, in UTF-16 units. */
  complete: { ask: { before: string }; reply: { from: number; words: string[] } };
}

/** What the library says before it replies. */
export type Notice =
  | { type: "progress"; done: number | null } // From 0 to 1, or null where the end is not known.
  | { type: "print"; text: string } // One or more whole lines, without the last line end.
  | { type: "finding"; finding: Finding; drawn: string } // `drawn` is as a terminal shows it, with its source.
  | { type: "error"; text: string };

export interface Catalogue {
  games: Choice[];
  rules: Choice[];
  languages: Choice[];
  /** The roles that a column may be given. A column may also have one that is not listed, such as `game7`. */
  roles: (Choice & { group: string })[];
  /** What each field of the league's form is taken to be when it is empty. */
  league: LeagueForm;
  /** A longer file is refused, so no more than one byte past this need be put on the desk. */
  most_bytes: number;
}

export interface Choice {
  value: string;
  label: string;
}

/** A setting that is left out is detected, or is the usual one. */
export interface Settings {
  game?: string;
  rules?: string;
  lang?: string;
  /** The name of a file that was read as a letter table, to score words by. */
  table?: string;
  partial?: boolean;
  odds?: boolean;
  /** The user's choices, the oldest first. `column` and `header` are as the grid gave them. */
  roles?: { column: number; header: string; role: string }[];
}

export interface Reading {
  /** With `\n` for line ends. Null for a workbook, and for what is no text. */
  text: string | null;
  /** One for a CSV, one for each worksheet, and none for a text sheet or a script. */
  tabs: Tab[];
  /** The values of `Catalogue.games` that it was read as. */
  games: string[];
  /** At most 1,000, in the order of the file; errors are kept first. */
  findings: Finding[];
  counts: Counts;
  /** What stands beside each line of the text that has a score. */
  scores: [line: number, result: string][];
  /** A letter table in each form. Empty for other sheets, and for a table with errors. */
  forms: { name: string; text: string }[];
  /** Why the settings could not be used. The file was read without those at fault. */
  refusal: string | null;
}

export interface Counts {
  errors: number;
  warnings: number;
  notes: number;
}

export interface Tab {
  /** Null for a CSV. */
  name: string | null;
  /** How many rows hold something, and how many cells the widest has. */
  height: number;
  width: number;
  /** The length in characters of each column's longest cell, leaving out rows of one cell such as titles. */
  widths: number[];
  /** Each is the JSON of `Row[]`, with `ROWS_IN_BLOCK` rows but for the last. They are parsed when they come into view. */
  blocks: string[];
  /** At least one. Each holds from its `row` down to the next one's. */
  tables: Table[];
}

export const ROWS_IN_BLOCK = 200;

export interface Row {
  /** The line or row in the file, from 1. Empty rows are left out. */
  line: number;
  cells: string[];
  /** What its marks or cards come to. Null where there is nothing but figures on trust. */
  result: string | null;
  is_header: boolean;
}

export interface Table {
  /** The index of its first row in the tab. */
  row: number;
  /** As many as the tab is wide. */
  columns: Column[];
}

export interface Column {
  letters: string;
  header: string;
  /** `value` is `_` where the column is not read. */
  role: Choice;
  why: string;
}

/** As in the command line's JSON, and then some. Lines and columns count from 1, in code points; ends are exclusive. */
export interface Finding {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  help: string | null;
  /** The primary one first. Empty when it is about the whole file. */
  labels: Label[];
  /** Edits to the text. In a workbook, each is a cell's right value. */
  fix: Label[] | null;
  /** What the fix does, for its button. */
  fix_title: string | null;
  /** In a workbook, such as `Week 1!D7`. */
  cell?: string;
  /** Where its labels stand in the grid, the primary one first. Empty in a text sheet. */
  cells: Cells[];
}

export interface Label {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  text: string;
}

/** A run of cells in one row. All count from 0, and `last` is one of them. */
export interface Cells {
  tab: number;
  row: number;
  first: number;
  last: number;
  /** The label's text. */
  text: string;
}

export interface Working {
  name: string | null;
  /** The entry on one line, with its score. */
  heading: string;
  /** For a game with marks. */
  frames: { marks: string[]; total: number | null }[] | null;
  /** The working of any other entry, aligned with spaces. */
  lines: string[];
}

/** Each as it was typed. An empty one is left to the house rules, or else to the default. */
export interface LeagueForm {
  title: string;
  handicap: string;
  base: string;
  establish: string;
  blind: string;
  vacancy: string;
  game_points: string;
  series_points: string;
  bowler_game_points: string;
  bowler_series_points: string;
  lineup: string;
  bye: string;
  min_games: string;
  from_week: string;
  week: string;
}

export interface Standings {
  /** `league` where the sheets name teams, `report` where they do not, and `none` without a bowling sheet. */
  kind: "league" | "report" | "none";
  /** The files that were counted. */
  files: string[];
  /** A whole page, as the command line writes it. */
  html: string | null;
  csv: string | null;
  /** As for a reading. For a league they hold those of each file, and the audit's. */
  findings: Finding[];
  counts: Counts;
  /** Why there is no page, as a sentence. */
  refusal: string | null;
  /** Whether `skip_bad` would give a page, or did. */
  can_skip: boolean;
  /** False if the form or the house rules have a mistake. A league is then not audited. */
  has_sound_rules: boolean;
  /** What is wrong with a field of the form. */
  faults: Partial<Record<keyof LeagueForm, string>>;
}

export interface Paragraph {
  kind: "text" | "example";
  text: string;
}

export interface Outline {
  tokens: Token[];
  findings: Finding[];
  /** The score of each game or hand in the script, and the offset after it in UTF-16 units. */
  scores: [offset: number, result: string][];
}

/** Offsets are in UTF-16 units. Tokens are in order, and do not overlap. */
export type Token = [from: number, to: number, kind: TokenKind];

export type TokenKind =
  | "keyword"
  | "comment"
  | "number"
  | "text"
  | "literal"
  | "operator"
  | "function"
  | "builtin"
  | "parameter"
  | "variable"
  | "field";
