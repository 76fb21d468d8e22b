// Generated from `src/web/` by `KATA_BLESS=1 cargo test --lib protocol`. Change the Rust types, and not this file.
//
// Texts are plain, and a backtick in a message opens or closes a piece of quoted input.

export const ROWS_IN_BLOCK = 200;

export interface Questions {
  configure: { ask: Setup; reply: null };
  catalogue: { ask: AskCatalogue; reply: Catalogue };
  identify: { ask: Identify; reply: FileIdentity };
  read: { ask: ReadFile; reply: FileReading };
  layout: { ask: PrintLayout; reply: string | null };
  set_cell: { ask: SetCell; reply: string | null };
  workings: { ask: AskWorkings; reply: Array<ShownWorking> };
  standings: { ask: AskStandings; reply: ShownStandings };
  starter: { ask: AskStarter; reply: Starter };
  explain: { ask: Explain; reply: Array<string> };
  outline: { ask: AskOutline; reply: ScriptOutline };
  format: { ask: AskFormat; reply: string | null };
  run: { ask: RunScript; reply: boolean };
  enter: { ask: Enter; reply: string | null };
  typing: { ask: AskTyping; reply: Typing };
  complete: { ask: Complete; reply: Completion };
}

export type Action = { "type": "rules", name: string, } | { "type": "settings", settings: FileSettings, } | { "type": "open_settings" } | { "type": "answer", answers: Array<SavedAnswer>, } | { "type": "open_menus" } | { "type": "write_layout" } | { "type": "league", form: LeagueForm, } | { "type": "open_standings" } | { "type": "leave_out", file: string, } | { "type": "enter", entry: string, };

/**
 * The sheets that an answer applies to.
 */
export type AnswerScope = { "type": "headers", headers: Array<string>, } | { "type": "file", name: string, worksheet: string | null, };

export type AskCatalogue = Record<string, never>;

/**
 * The script in the one style. Null if it has syntax errors.
 */
export type AskFormat = { name: string, text: string, };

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
 * In a workbook, the worksheet's index.
 */
tab: number, line: number, };

export type Button = { label: string, action: Action, };

export type Catalogue = { games: Array<MenuItem>, rules: Array<MenuItem>, languages: Array<MenuItem>,
/**
 * In named groups. A column may also have a role that is not listed.
 */
roles: Array<[string, Array<MenuItem>]>,
/**
 * The default for each field of the league's form, used when the field is empty.
 */
league: LeagueForm,
/**
 * A longer file is refused, so no more than one byte past this need be read.
 */
most_bytes: number, };

/**
 * A run of cells in one row. All numbers count from 0, and `last` is included.
 */
export type CellRun = { tab: number, row: number, first: number, last: number,
/**
 * The label's text.
 */
text: string, };

/**
 * Its start and its end in UTF-16 units, and its kind. They are in order, and do not overlap.
 */
export type ColouredToken = [number, number, Token];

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

export type FileIdentity = { "type": "usable" } | { "type": "unlike" } | { "type": "house_rules", rules: Array<string>, } | { "type": "refused", reason: string, };

export type FileReading = {
/**
 * With `\n` for line ends. Null for a workbook, and for what is not text.
 */
text: string | null,
/**
 * One for a CSV, one for each worksheet, and none for lines of text or a script.
 */
tabs: Array<ShownTab>,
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
findings: Array<Finding>, counts: KindCounts,
/**
 * The text to show beside each line that has a score.
 */
scores: Array<[number, string]>,
/**
 * A letter table in each form. Empty for other sheets, and for a table with errors.
 */
forms: Array<Converted>,
/**
 * The user's answers that apply to it.
 */
answers: Array<SavedAnswer>,
/**
 * The file with the layout that it was read by.
 */
layout: string | null,
/**
 * Why its settings could not be used. It was read without them.
 */
refusal: string | null, };

/**
 * How one file is read. A setting that is left out is detected, or is the usual one.
 */
export type FileSettings = { game?: string, lang?: string,
/**
 * The name of a file with a letter table, to score words by.
 */
table?: string,
/**
 * The only worksheet or letter table to read.
 */
sheet?: string, partial?: boolean, odds?: boolean, };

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
 * Where its labels are in the grid, the primary one first. Empty in a text sheet.
 */
cells: Array<CellRun>, repair: Repair | null, offers: Array<Offer>, };

export type FindingKind = "question" | "error" | "warning" | "note";

/**
 * What one frame of a scorecard shows.
 */
export type FrameBox = {
/**
 * A box for each ball that it may have. A strike is written in the corner.
 */
marks: Array<string>, total: number | null, };

export type Identify = { file: string,
/**
 * The file that it would replace.
 */
earlier: string | null, };

export type KindCounts = { question: number, error: number, warning: number, note: number, };

/**
 * A place in a file with some text: what is wrong there or, in a fix, what to write instead.
 *
 * Lines and columns count from 1, in characters, and the end is exclusive.
 */
export type Label = { line: number, column: number, end_line: number, end_column: number, text: string, };

export type LayoutChange = { "type": "role", column: number, header: string, role: string, } | { "type": "add_rule", line: string, } | { "type": "remove_rule", line: string, } | { "type": "accept", question: string, };

/**
 * Each as it was typed. An empty one is left to the house rules, or else to the default.
 */
export type LeagueForm = { title: string, handicap: string, base: string, establish: string, blind: string, vacancy: string, game_points: string, series_points: string, bowler_game_points: string, bowler_series_points: string, lineup: string, bye: string, min_games: string, from_week: string, week: string, };

export type MenuItem = { value: string, label: string, };

export type Notice = { "type": "print", text: string, } | { "type": "working", working: ShownWorking, } | { "type": "finding", finding: Finding, line: [string, string, string] | null, } | { "type": "error", text: string, };

/**
 * Some buttons, and what they are for.
 */
export type Offer = { purpose: string, buttons: Array<Button>, };

export type Pages = { html: string, csv: string, };

/**
 * The layout that a sheet is read by, for the command line, or else a draft of one. Null if the file cannot be opened.
 */
export type PrintLayout = { file: string, };

export type ProgressNotice = { "type": "progress", done: number | null, };

export type ReadFile = { file: string,
/**
 * Whether the last try killed the worker.
 */
has_crashed: boolean, };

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

/**
 * Runs a script, whose output and findings come as notices. The reply says whether it got to its end.
 */
export type RunScript = { name: string, text: string, };

export type SavedAnswer = { scope: AnswerScope, change: LayoutChange, };

export type ScriptOutline = { tokens: Array<ColouredToken>, findings: Array<Finding>,
/**
 * The offset after each game or hand in the script, in UTF-16 units, and its score.
 */
scores: Array<[number, string]>, };

export type SeasonKind = "league" | "report" | "none";

/**
 * The file's text with one cell changed. Null if the cell no longer holds `old`, or if it cannot hold `new`.
 */
export type SetCell = { file: string, line: number, column: number, old: string, new: string, };

/**
 * The user's choices, which apply to all later questions.
 */
export type Setup = {
/**
 * The rules of the game, for all files. Null for the usual ones.
 */
rules: string | null,
/**
 * By the file's name.
 */
settings: { [key in string]: FileSettings }, answers: Array<SavedAnswer>, };

/**
 * A file, or one worksheet of a workbook.
 */
export type SheetName = { file: string, worksheet: string | null, };

export type ShownColumn = { letters: string, header: string,
/**
 * Null where the sheet is read as lines, and not by its columns.
 */
role: MenuItem | null, why: string, };

export type ShownNight = { week: number, date: string | null,
/**
 * Whether its week or date decides its position.
 */
is_fixed: boolean, sheets: Array<SheetName>, };

export type ShownRow = {
/**
 * The line or row in the file, from 1. Empty rows are left out.
 */
line: number, cells: Array<string>,
/**
 * The result of its marks or cards. Null if it has only unverified figures.
 */
result: string | null, is_header: boolean, };

export type ShownStandings = { kind: SeasonKind,
/**
 * The files that were counted.
 */
files: Array<string>, nights: Array<ShownNight>,
/**
 * Null if there is a refusal.
 */
pages: Pages | null,
/**
 * Those of each file that was counted, and of the season. They cover every week, even if the pages stop earlier.
 */
findings: Array<Finding>, counts: KindCounts,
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

export type ShownTab = {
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
 * Each is the JSON of `Row[]`, with `ROWS_IN_BLOCK` rows, except for the last.
 */
blocks: Array<string>,
/**
 * Each table runs from its `row` down to the next table's.
 */
tables: Array<ShownTable>, };

export type ShownTable = {
/**
 * The index of its first row in the tab.
 */
row: number,
/**
 * The sheets that a role applies to, when it is chosen for one of this table's columns.
 */
scope: AnswerScope,
/**
 * One for each column of the tab.
 */
columns: Array<ShownColumn>, };

export type ShownWorking = { name: string | null,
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

export type Starter = {
/**
 * The bytes of an xlsx file. Null if there are faults.
 */
workbook: Array<number> | null, faults: Faults, };

export type Token = "keyword" | "comment" | "number" | "text" | "literal" | "operator" | "function" | "builtin" | "parameter" | "variable" | "field";

export type Typing = { hint: string | null, needs_more: boolean, tokens: Array<ColouredToken>, };
