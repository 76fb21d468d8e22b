// After each change: reads the files that changed, then asks for the standings, and publishes the results.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Crashed, isInterruption } from "../engine/Engine";
import type { AskStandings, FileReading, ShownStandings } from "../engine/protocol";
import { isAudited, resultOf } from "./audit";
import { ask, onRestart } from "./checker";
import { isLayout, isScript, type SheetFile } from "./file";
import { tell } from "./notices";
import { workspace } from "./place";
import { catalogue, type Result, results, standings } from "./results";
import type { Workspace } from "./Workspace";

const TYPING_PAUSE_MS = 120;

/** After a Stop or a failure, nothing more is asked until something changes or the user says so. */
export const isHalted = signal(false);

interface Read {
  file: SheetFile;
  /** All that the reading rests on. */
  basis: unknown[];
  reading: FileReading;
}

/** What the present worker has read. */
const reads = new Map<string, Read>();
/** The contents that killed a worker. */
const fatal = new WeakSet<Uint8Array>();

const job = computed(() => {
  const { contents, sheets, order, league, house, skipBad, lastWeek } = workspace.value;
  const question: AskStandings = {
    files: sheets.value.filter(({ isLeftOut }) => !isLeftOut).map(({ name }) => name),
    order: order.value,
    house: house.value,
    rules: { ...league.value, week: lastWeek.value },
    skip_bad: skipBad.value,
  };
  return { ...contents.value, question };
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

  let shown: Workspace | undefined;
  effect(() => {
    const [current, { files }] = [workspace.value, job.value];
    untracked(() => {
      const isNew = current !== shown;
      shown = current;
      if (isNew) standings.value = null;
      results.value = new Map(isNew ? [] : [...results.value].filter(([, result]) => isOf(result, files)));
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
    halt(error instanceof Crashed);
    if (!isInterruption(error)) throw error;
  } finally {
    isRunning = false;
  }
}

/** Asks one question. A reply is not shown if anything has changed meanwhile. */
async function step(now: Job): Promise<void> {
  for (const name of reads.keys()) if (!now.files.some((file) => file.name === name)) reads.delete(name);

  const file = now.files.find((each) => !isRead(each, now));
  if (file) {
    await read(file, basisOf(file, now));
    return;
  }
  showReadings();
  const reply = await ask("standings", now.question);
  if (now !== job.value) return;
  show(reply);
  done.value = now;
}

/** A file's reading also rests on the setup, on layouts, on its letter table and, for a script, on what it imports. */
function basisOf(file: SheetFile, { files, setup }: Job): unknown[] {
  const matters = ({ name }: SheetFile) =>
    name === file.name || name === file.settings.table || isLayout(name) || (isScript(name) && isScript(file.name));
  const contents = files.filter(matters).flatMap(({ name, bytes, text }) => [name, bytes, text]);
  return [JSON.stringify([setup.rules, setup.answers, file.settings]), ...contents];
}

function isRead(file: SheetFile, now: Job): boolean {
  const [last, basis] = [reads.get(file.name)?.basis, basisOf(file, now)];
  return last?.length === basis.length && basis.every((part, index) => part === last[index]);
}

async function read(file: SheetFile, basis: unknown[]): Promise<void> {
  const dropped = file.text === null ? file.bytes : null;
  const has_crashed = dropped !== null && fatal.has(dropped);
  try {
    const reading = await ask("read", { file: file.name, has_crashed });
    reads.set(file.name, { file, basis, reading });
  } catch (error) {
    if (!(error instanceof Crashed) || dropped === null || has_crashed) throw error;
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

function show(reply: ShownStandings): void {
  batch(() => {
    standings.value = reply;
    results.value = new Map([...reads].map(([name, { file, reading }]) => [name, resultOf(file, reading, reply)]));
  });
}
