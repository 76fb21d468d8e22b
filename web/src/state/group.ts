import { computed, signal } from "@preact/signals";
import type { LeagueForm, Settings } from "../engine/protocol";
import { inOrder, isScript, type SheetFile, textFile } from "./file";
import { kept } from "./kept";

export const EMPTY_FORM: LeagueForm = {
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
  week: "",
};

/** Files that are read together, so that an example never mixes with the user's season. */
export class Group {
  /** In order of name. */
  readonly files = signal<readonly SheetFile[]>([]);
  readonly sheets = computed(() => this.files.value.filter((file) => !isScript(file)));
  readonly scripts = computed(() => this.files.value.filter(isScript));

  /** The names of the files last chosen in Check and in Scripts. */
  readonly sheetName;
  readonly scriptName;
  /** A league plays by one set of rules, so they hold for a week that is added later too. */
  readonly rules;
  readonly league;
  /** The name of the script that holds the house rules. */
  readonly house;
  readonly skipBad;
  /** The names of the sheets that the standings do without. */
  readonly leftOut;

  readonly sheet = computed(() => chosen(this.sheets.value, this.sheetName.value));
  readonly script = computed(() => chosen(this.scripts.value, this.scriptName.value));

  constructor(
    readonly id: string,
    readonly title: string,
    /** What it holds before the user changes anything. */
    readonly originals: readonly SheetFile[],
    start: { sheet?: string; house?: string } = {},
  ) {
    this.sheetName = kept<string | null>(`${id}.sheet`, start.sheet ?? null);
    this.scriptName = kept<string | null>(`${id}.script`, null);
    this.rules = kept<string | null>(`${id}.rules`, null);
    this.league = kept(`${id}.league`, EMPTY_FORM, (stored) => ({ ...EMPTY_FORM, ...stored }));
    this.house = kept<string | null>(`${id}.house`, start.house ?? null);
    this.skipBad = kept(`${id}.skipBad`, false);
    this.leftOut = kept<string[]>(`${id}.leftOut`, []);
    this.files.value = inOrder(originals);
  }

  find(name: string): SheetFile | undefined {
    return this.files.value.find((file) => file.name === name);
  }

  /** Adds the file, in place of any with its name. */
  put(file: SheetFile): void {
    this.files.value = inOrder([...this.files.peek().filter(({ name }) => name !== file.name), file]);
  }

  /** Takes what was typed into a file, which is made if need be. */
  edit(name: string, text: string): void {
    const file = this.find(name) ?? textFile(name, "");
    this.put({ ...file, text, isEdited: true });
  }

  configure(name: string, settings: Settings): void {
    const file = this.find(name);
    if (file) this.put({ ...file, settings });
  }

  remove(name: string): void {
    this.files.value = this.files.peek().filter((file) => file.name !== name);
    this.leftOut.value = this.leftOut.peek().filter((other) => other !== name);
    if (this.house.peek() === name) this.house.value = null;
  }

  /** A name such as `Sheet 2.txt` that no file has yet. */
  freeName(stem: string, extension: string): string {
    for (let count = 1; ; count++) {
      const name = `${stem} ${String(count)}${extension}`;
      if (!this.find(name)) return name;
    }
  }
}

function chosen(files: readonly SheetFile[], name: string | null): SheetFile | undefined {
  return files.find((file) => file.name === name) ?? files[0];
}
