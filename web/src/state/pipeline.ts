// After each change: reads the files that changed, then asks for the standings, and publishes the results.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Reading, Settings, Standings } from "../engine/protocol";
import { isAudited, resultOf } from "./audit";
import { ask, hasCrashed, isInterruption, lay, onRestart } from "./desk";
import { isSameContent, type SheetFile } from "./file";
import type { Group } from "./group";
import { tell } from "./notices";
import { group } from "./place";
import { catalogue, type Result, results, standings } from "./results";

const TYPING_PAUSE_MS = 120;

/** After a Stop or a failure, nothing more is asked until something changes or the user says so. */
export const isHalted = signal(false);

interface Read {
  file: SheetFile;
  settings: Settings;
  /** The letter table's reading that it was scored by. */
  table: Reading | undefined;
  reading: Reading;
}

/** What the present worker has read. */
const reads = new Map<string, Read>();
/** The contents that killed a worker. */
const fatal = new WeakSet<Uint8Array>();

const job = computed(() => {
  const { files, sheets, rules, league, house, skipBad, leftOut } = group.value;
  return {
    files: files.value,
    rules: rules.value,
    question: {
      files: sheets.value.map(({ name }) => name).filter((name) => !leftOut.value.includes(name)),
      house: house.value,
      rules: league.value,
      skip_bad: skipBad.value,
    },
  };
});
type Job = typeof job.value;

const done = signal<Job | undefined>(undefined);
/** False from a change until the standings have been worked out again. */
export const isUpToDate = computed(() => done.value === job.value);

let isRunning = false;
let timer: ReturnType<typeof setTimeout> | undefined;

export function startPipeline(): void {
  onRestart((wasStopped) => {
    reads.clear();
    if (!isRunning) halt(!wasStopped);
  });

  let shown: Group | undefined;
  effect(() => {
    const [current, { files }] = [group.value, job.value];
    untracked(() => {
      const isNewGroup = current !== shown;
      shown = current;
      if (isNewGroup) standings.value = null;
      results.value = new Map(isNewGroup ? [] : [...results.value].filter(([, result]) => isOf(result, files)));
      isHalted.value = false;
      clearTimeout(timer);
      const hasNewFiles = results.value.size < files.length;
      timer = setTimeout(() => void catchUp(), hasNewFiles ? 0 : TYPING_PAUSE_MS);
    });
  });
}

export function resume(): void {
  isHalted.value = false;
  done.value = undefined;
  void catchUp();
}

/** What is on show may be out of date, so nothing is vouched for. */
function halt(hasFailed: boolean): void {
  if (hasFailed) tell("Something went wrong, and kata has restarted. Your files and changes are kept.");
  batch(() => {
    isHalted.value = true;
    standings.value = null;
    results.value = new Map([...results.value].map(([name, result]) => [name, { ...result, isWhole: false }]));
  });
}

/** A result outlives typing, so that nothing flickers, but not its file's removal or replacement. */
function isOf({ file: { name, bytes } }: Result, files: readonly SheetFile[]): boolean {
  return files.some((file) => file.name === name && file.bytes === bytes);
}

async function catchUp(): Promise<void> {
  if (isRunning) return;
  isRunning = true;
  try {
    catalogue.value ??= await ask("catalogue", {});
    while (!isUpToDate.value && !isHalted.value) await step(job.value);
  } catch (error) {
    halt(hasCrashed(error));
    if (!isInterruption(error)) throw error;
  } finally {
    isRunning = false;
  }
}

/** Asks one question. A reply is not shown if anything has changed meanwhile. */
async function step(now: Job): Promise<void> {
  lay(now.files);
  for (const name of reads.keys()) if (!now.files.some((file) => file.name === name)) reads.delete(name);

  const file = inTurn(now.files).find((each) => !isRead(each, now));
  if (file) {
    await read(file, settingsOf(file, now));
    return;
  }
  showReadings();
  const reply = await ask("standings", now.question);
  if (now !== job.value) return;
  show(reply);
  done.value = now;
}

/** A letter table comes before the sheets that are scored by it. */
function inTurn(files: readonly SheetFile[]): SheetFile[] {
  const isScored = (file: SheetFile) => Number(file.settings.table !== undefined);
  return [...files].sort((a, b) => isScored(a) - isScored(b));
}

function settingsOf({ settings }: SheetFile, { rules }: Job): Settings {
  return rules === null ? settings : { ...settings, rules };
}

/** A table that itself names a table is not followed, or two files could have each other read for ever. */
function tableOf({ table }: Settings): Reading | undefined {
  const found = table === undefined ? undefined : reads.get(table);
  return found?.settings.table === undefined ? found?.reading : undefined;
}

function isRead(file: SheetFile, now: Job): boolean {
  const last = reads.get(file.name);
  return (
    last !== undefined &&
    isSameContent(last.file, file) &&
    JSON.stringify(last.settings) === JSON.stringify(settingsOf(file, now)) &&
    last.table === tableOf(file.settings)
  );
}

async function read(file: SheetFile, settings: Settings): Promise<void> {
  const dropped = file.text === null ? file.bytes : null;
  const has_crashed = dropped !== null && fatal.has(dropped);
  try {
    const reading = await ask("read", { file: file.name, settings, has_crashed });
    reads.set(file.name, { file, settings, table: tableOf(settings), reading });
  } catch (error) {
    if (!hasCrashed(error) || dropped === null || has_crashed) throw error;
    fatal.add(dropped);
  }
}

/** Ahead of the standings, for each file but a league's, whose findings would flicker. */
function showReadings(): void {
  const next = new Map(results.value);
  for (const [name, { file, reading }] of reads) {
    const last = next.get(name);
    if (last && (last.reading === reading || isAudited(name, standings.value))) continue;
    next.set(name, { ...resultOf(file, reading, null), isWhole: last?.isWhole ?? false });
  }
  results.value = next;
}

function show(reply: Standings): void {
  batch(() => {
    standings.value = reply;
    results.value = new Map([...reads].map(([name, { file, reading }]) => [name, resultOf(file, reading, reply)]));
  });
}
