// Generated from `src/web/` by `KATA_BLESS=1 cargo test --lib protocol`. Change the Rust types, and not this file.
//
// Texts are plain, and a backtick in a message opens or closes a piece of quoted input.

export const ROWS_IN_BLOCK = 200;

export interface Questions {
  configure: { ask: Setup; reply: null };
  catalogue: { ask: AskCatalogue; reply: Catalogue };
  identify: { ask: Identify; reply: Identity };
  read: { ask: Read; reply: Reading };
  layout: { ask: PrintLayout; reply: string | null };
  set_cell: { ask: SetCell; reply: string | null };
  workings: { ask: AskWorkings; reply: Array<Working> };
  standings: { ask: AskStandings; reply: Standings };
  starter: { ask: AskStarter; reply: Starter };
  explain: { ask: Explain; reply: Array<string> };
  outline: { ask: AskOutline; reply: Outline };
  format: { ask: Format; reply: string | null };
  run: { ask: Run; reply: boolean };
  enter: { ask: Enter; reply: string | null };
  typing: { ask: AskTyping; reply: Typing };
  complete: { ask: Complete; reply: Completion };
}

export type Action = { "type": "rules", name: string, } | { "type": "settings", settings: Settings, } | { "type": "open_settings" } | { "type": "answer", answers: Array<Answer>, } | { "type": "open_menus" } | { "type": "write_layout" } | { "type": "league", form: LeagueForm, } | { "type": "open_standings" } | { "type": "leave_out", file: string, } | { "type": "enter", entry: string, };

export type Answer = { scope: Scope, change: Change, };

export type AskCatalogue = Record<string, never>;

/**
 * It runs nothing.
 */
export type AskOutline = { name: string, text: string, };

export type AskStandings = {
/**
 * Each is taken as it was last read. Those of other games are left out.
 */
files: Array<string>,
/**
 * For the nights that have no week or date.
 */
order: Array<SheetName>, house: string | null, rules: LeagueForm, skip_bad: boolean, };

/**
 * Each field as it was typed.
 */
export type AskStarter = {
/**
 * How many there are, or else a line for each, such as `Owls: Ana Li 150, Bo Diaz`.
 */
teams: string, start: string, weeks: string, position_rounds: string, };

/**
 * About an entry that is being typed.
 */
export type AskTyping = { entry: string, };

/**
 * The entries on a line, as the file was last read.
 */
export type AskWorkings = { file: string,
/**
 * In a workbook, the worksheet's place.
 */
tab: number, line: number, };

export type Button = { label: string, action: Action, };

export type Catalogue = { games: Array<Choice>, rules: Array<Choice>, languages: Array<Choice>,
/**
 * In named groups. A column may also have a role that is not listed.
 */
roles: Array<[string, Array<Choice>]>,
/**
 * What each field of the league's form is taken to be when it is empty.
 */
league: LeagueForm,
/**
 * A longer file is refused, so no more than one byte past this need be read.
 */
most_bytes: number, };

/**
 * A run of cells in one row. All count from 0, and `last` is one of them.
 */
export type Cells = { tab: number, row: number, first: number, last: number,
/**
 * The label's text.
 */
text: string, };

export type Change = { "type": "role", column: number, header: string, role: string, } | { "type": "add_rule", line: string, } | { "type": "remove_rule", line: string, } | { "type": "accept", question: string, };

export type Choice = { value: string, label: string, };

/**
 * Its start and its end in UTF-16 units, and its kind. They are in order, and do not overlap.
 */
export type Coloured = [number, number, Token];

export type Column = { letters: string, header: string,
/**
 * Null where the sheet is read as lines, and not by its columns.
 */
role: Choice | null, why: string, };

/**
 * What the word that ends `before` could become.
 */
export type Complete = { before: string, };

export type Completion = {
/**
 * Where the word starts, in UTF-16 units.
 */
from: number, words: Array<string>, };

export type Converted = { name: string, text: string, };

export type Counts = { question: number, error: number, warning: number, note: number, };

/**
 * One entry at the prompt, which keeps its names. Its output comes as notices. The reply is the name of the rules, if
 * the entry changed them.
 */
export type Enter = { entry: string, };

/**
 * What a code means, in paragraphs.
 */
export type Explain = { code: string, };

/**
 * What is wrong with each field.
 */
export type Faults = Partial<Record<string, string>>;

export type Finding = { file: string, kind: FindingKind, code: string, message: string, help: string | null,
/**
 * The primary one first. Empty when it is about the whole file.
 */
labels: Array<Label>,
/**
 * In a workbook, such as `Week 1!D7`.
 */
cell: string | null,
/**
 * Where its labels stand in the grid, the primary one first. Empty in a text sheet.
 */
cells: Array<Cells>, repair: Repair | null, offers: Array<Offer>, };

export type FindingKind = "question" | "error" | "warning" | "note";

/**
 * The script in the one style. Null if it has syntax errors.
 */
export type Format = { name: string, text: string, };

/**
 * What one frame of a scorecard shows.
 */
export type FrameBox = {
/**
 * A box for each ball that it may have. A strike stands in the corner.
 */
marks: Array<string>, total: number | null, };

export type Identify = { file: string,
/**
 * The file that it would replace.
 */
earlier: string | null, };

export type Identity = { "type": "usable" } | { "type": "unlike" } | { "type": "house_rules", rules: Array<string>, } | { "type": "refused", reason: string, };

/**
 * A place in a file with some text: what is wrong there or, in a fix, what to write instead.
 *
 * Lines and columns count from 1, in characters, and the end is exclusive.
 */
export type Label = { line: number, column: number, end_line: number, end_column: number, text: string, };

/**
 * Each as it was typed. An empty one is left to the house rules, or else to the default.
 */
export type LeagueForm = { title: string, handicap: string, base: string, establish: string, blind: string, vacancy: string, game_points: string, series_points: string, bowler_game_points: string, bowler_series_points: string, lineup: string, bye: string, min_games: string, from_week: string, week: string, };

export type Night = { week: number, date: string | null,
/**
 * Whether its own week or date gives it its place.
 */
is_fixed: boolean, sheets: Array<SheetName>, };

export type Notice = { "type": "print", text: string, } | { "type": "working", working: Working, } | { "type": "finding", finding: Finding, line: [string, string, string] | null, } | { "type": "error", text: string, };

/**
 * Some buttons, and what they are for.
 */
export type Offer = { purpose: string, buttons: Array<Button>, };

export type Outline = { tokens: Array<Coloured>, findings: Array<Finding>,
/**
 * The offset after each game or hand in the script, in UTF-16 units, and its score.
 */
scores: Array<[number, string]>, };

export type Pages = { html: string, csv: string, };

/**
 * The layout that a sheet is read by, for the command line, or else a draft of one. Null if the file cannot be opened.
 */
export type PrintLayout = { file: string, };

export type Progress = { "type": "progress", done: number | null, };

export type Read = { file: string,
/**
 * Whether the last try killed the worker.
 */
has_crashed: boolean, };

export type Reading = {
/**
 * With `\n` for line ends. Null for a workbook, and for what is not text.
 */
text: string | null,
/**
 * One for a CSV, one for each worksheet, and none for lines of text or a script.
 */
tabs: Array<Tab>,
/**
 * The values of `Catalogue.games` that it was read as.
 */
games: Array<string>,
/**
 * How many games, hands or words were scored.
 */
entries: number,
/**
 * At most 1,000, in the order of the file. Errors are kept first.
 */
findings: Array<Finding>, counts: Counts,
/**
 * What stands beside each line of the text that has a score.
 */
scores: Array<[number, string]>,
/**
 * A letter table in each form. Empty for other sheets, and for a table with errors.
 */
forms: Array<Converted>,
/**
 * The user's answers that hold for it.
 */
answers: Array<Answer>,
/**
 * The file with the layout that it was read by.
 */
layout: string | null,
/**
 * Why its settings could not be used. It was read without them.
 */
refusal: string | null, };

export type Repair = {
/**
 * What it does, for its button.
 */
title: string,
/**
 * Null in a workbook, which the page cannot change.
 */
edit: Label | null,
/**
 * False if another repair is as likely.
 */
is_sure: boolean, };

export type Row = {
/**
 * The line or row in the file, from 1. Empty rows are left out.
 */
line: number, cells: Array<string>,
/**
 * What its marks or cards come to. Null where there is nothing but figures on trust.
 */
result: string | null, is_header: boolean, };

/**
 * Runs a script, whose output and findings come as notices. The reply says whether it got to its end.
 */
export type Run = { name: string, text: string, };

/**
 * The sheets that an answer holds for.
 */
export type Scope = { "type": "headers", headers: Array<string>, } | { "type": "file", name: string, worksheet: string | null, };

export type SeasonKind = "league" | "report" | "none";

/**
 * The file's text with one cell changed. Null if the cell no longer holds `old`, or if it cannot hold `new`.
 */
export type SetCell = { file: string, line: number, column: number, old: string, new: string, };

/**
 * How one file is read. A setting that is left out is detected, or is the usual one.
 */
export type Settings = { game?: string, lang?: string,
/**
 * The name of a file with a letter table, to score words by.
 */
table?: string,
/**
 * The only worksheet or letter table to read.
 */
sheet?: string, partial?: boolean, odds?: boolean, };

/**
 * It holds from now on.
 */
export type Setup = {
/**
 * The rules of the game, for all files. Null for the usual ones.
 */
rules: string | null,
/**
 * By the file's name.
 */
settings: { [key in string]: Settings }, answers: Array<Answer>, };

/**
 * A file, or one worksheet of a workbook.
 */
export type SheetName = { file: string, worksheet: string | null, };

export type Standings = { kind: SeasonKind,
/**
 * The files that were counted.
 */
files: Array<string>, nights: Array<Night>,
/**
 * Null if there is a refusal.
 */
pages: Pages | null,
/**
 * Those of each file that was counted, and of the season. They cover every week, even if the pages stop earlier.
 */
findings: Array<Finding>, counts: Counts,
/**
 * Why there are no pages, as a sentence.
 */
refusal: string | null,
/**
 * Whether `skip_bad` would give pages, or did.
 */
can_skip: boolean,
/**
 * False if the form or the house rules have a mistake. A league is then not audited.
 */
has_valid_rules: boolean, faults: Faults, };

export type Starter = {
/**
 * The bytes of an xlsx file. Null if there are faults.
 */
workbook: Array<number> | null, faults: Faults, };

export type Tab = {
/**
 * Null for a CSV.
 */
name: string | null,
/**
 * How many rows hold something.
 */
height: number,
/**
 * How many cells the widest has.
 */
width: number,
/**
 * The length in characters of each column's longest cell, leaving out rows of one cell such as titles.
 */
widths: Array<number>,
/**
 * Each is the JSON of `Row[]`, with `ROWS_IN_BLOCK` rows but for the last.
 */
blocks: Array<string>,
/**
 * Each holds from its `row` down to the next one's.
 */
tables: Array<Table>, };

export type Table = {
/**
 * The index of its first row in the tab.
 */
row: number,
/**
 * What a role that is chosen for one of its columns will hold for.
 */
scope: Scope,
/**
 * As many as the tab is wide.
 */
columns: Array<Column>, };

export type Token = "keyword" | "comment" | "number" | "text" | "literal" | "operator" | "function" | "builtin" | "parameter" | "variable" | "field";

export type Typing = { hint: string | null, needs_more: boolean, tokens: Array<Coloured>, };

export type Working = { name: string | null,
/**
 * The entry on one line, with its score.
 */
heading: string,
/**
 * For a game with marks.
 */
frames: Array<FrameBox> | null,
/**
 * The working of any other entry, aligned with spaces.
 */
lines: Array<string>, };
