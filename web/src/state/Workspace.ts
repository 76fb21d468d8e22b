import { batch, computed, signal } from "@preact/signals";
import type { Setup } from "../engine/protocol";
import { preference } from "../storage/preferences";
import { byName, isScript, newFile, type SheetFile, splitName } from "./file";
import { History, type Items, type Step } from "./History";
import { EMPTY_RULES, fileItem, type Item, keyOf } from "./item";

interface Change {
  put?: readonly Item[];
  remove?: readonly Item[];
  /** Whether it is one key press of many, which are undone together. */
  isTyping?: boolean;
}

/** One set of files with one set of rules, which every view uses. The user has one, and each example is another. */
export class Workspace {
  /** All that differs from the originals, by key. This is what is stored. */
  readonly changes = signal<ReadonlyMap<string, Item>>(new Map());
  readonly history = new History();

  /** These two are for a moment's look. They end with the next change to a file, and are never stored. */
  readonly lastWeek = signal("");
  readonly skipBad = signal(false);

  /** The names of the files last chosen in Check and in Scripts. */
  readonly sheetName;
  readonly scriptName;

  private readonly items = computed(() => [
    ...this.originals.filter((item) => !this.changes.value.has(keyOf(item))),
    ...this.changes.value.values(),
  ]);

  /** In order of name. */
  readonly files = computed(() =>
    this.all("file")
      .map(({ file }) => file)
      .sort(byName),
  );
  readonly sheets = computed(() => this.files.value.filter(({ name }) => !isScript(name)));
  readonly scripts = computed(() => this.files.value.filter(({ name }) => isScript(name)));
  readonly rules = computed(() => this.all("rules")[0]?.name ?? null);
  /** The name of the script that holds the house rules. */
  readonly house = computed(() => this.find(this.all("house")[0]?.name ?? "")?.name ?? null);
  readonly league = computed(() => ({
    ...EMPTY_RULES,
    ...Object.fromEntries(this.all("league").map(({ field, text }) => [field, text])),
  }));
  readonly order = computed(() => this.all("order")[0]?.sheets ?? []);
  readonly answers = computed(() => this.all("answer").map(({ answer }) => answer));

  /** What the library is to hold. */
  readonly contents = computed(() => {
    const settings = Object.fromEntries(this.files.value.map(({ name, settings }) => [name, settings]));
    const setup: Setup = { rules: this.rules.value, settings, answers: this.answers.value };
    return { files: this.files.value, setup };
  });

  readonly sheet = computed(() => this.chosen(this.sheets.value, this.sheetName.value) ?? this.sheets.value[0]);
  /** House rules are shown only when they are asked for, so that nobody types a script over them. */
  readonly script = computed(
    () =>
      this.chosen(this.scripts.value, this.scriptName.value) ??
      this.scripts.value.find(({ name }) => name !== this.house.value),
  );

  constructor(
    readonly id: string,
    readonly title: string,
    /** What an example holds before it is changed. */
    readonly originals: readonly Item[] = [],
    firstSheet: string | null = null,
  ) {
    this.sheetName = preference(`${id}.sheet`, firstSheet);
    this.scriptName = preference<string | null>(`${id}.script`, null);
  }

  find(name: string): SheetFile | undefined {
    return this.chosen(this.files.value, name);
  }

  /** The one way in which the user changes anything, so that all can be undone. */
  change(label: string, { put = [], remove = [], isTyping = false }: Change): Step {
    const after: Items = new Map([
      ...remove.map((item) => [keyOf(item), undefined] as const),
      ...put.map((item) => [keyOf(item), item] as const),
    ]);
    const before = new Map([...after.keys()].map((key) => [key, this.changes.value.get(key)]));
    const step = { label, before, after, typedAt: isTyping ? performance.now() : null };
    batch(() => {
      this.history.add(step);
      this.apply(after);
    });
    return step;
  }

  /** Changes something about a file. */
  update(label: string, name: string, fields: Partial<SheetFile>): void {
    const file = this.find(name);
    if (file) this.change(label, { put: [fileItem({ ...file, ...fields })] });
  }

  /** Gives a file another text, and makes the file if need be. With no label, it was typed. */
  edit(name: string, text: string, label?: string): void {
    const file = { ...(this.find(name) ?? newFile(name, "")), text, isEdited: true };
    this.change(label ?? `type in ${name}`, { put: [fileItem(file)], isTyping: label === undefined });
  }

  move(direction: "undo" | "redo"): Step | undefined {
    return batch(() => {
      const step = this.history.move(direction);
      if (step) this.apply(direction === "undo" ? step.before : step.after);
      return step;
    });
  }

  /** Takes back an earlier step, unless what it changed has been changed again, here or in another tab. */
  revert({ label, before, after }: Step): boolean {
    if ([...after].some(([key, item]) => this.changes.value.get(key) !== item)) return false;
    const remove = [...after].flatMap(([key, item]) => (item && !before.get(key) ? item : []));
    this.change(`undo “${label}”`, { put: [...before.values()].filter((item) => item !== undefined), remove });
    return true;
  }

  /** Takes in what was stored, or what another tab has done. */
  receive(items: Items): void {
    batch(() => {
      this.history.forget([...items.keys()]);
      this.apply(items);
    });
  }

  /** A name such as `Sheet 2` that no file has yet. */
  freeName(stem: string, extension: string): string {
    return this.firstFree((count) => `${stem} ${String(count)}${extension}`);
  }

  /** A name such as `scores (2).csv`, for a second file called `name`. */
  secondName(name: string): string {
    const [stem, extension] = splitName(name);
    return this.firstFree((count) => `${stem} (${String(count + 1)})${extension}`);
  }

  private firstFree(nameOf: (count: number) => string): string {
    let count = 1;
    while (this.find(nameOf(count))) count++;
    return nameOf(count);
  }

  private apply(items: Items): void {
    const changes = new Map(this.changes.value);
    for (const [key, item] of items) {
      if ((item ?? changes.get(key))?.kind === "file") [this.lastWeek.value, this.skipBad.value] = ["", false];
      if (item) changes.set(key, item);
      else changes.delete(key);
    }
    this.changes.value = changes;
  }

  private all<Kind extends Item["kind"]>(kind: Kind) {
    return this.items.value.filter((item): item is Extract<Item, { kind: Kind }> => item.kind === kind);
  }

  private chosen(files: readonly SheetFile[], name: string | null): SheetFile | undefined {
    return files.find((file) => file.name === name);
  }
}
