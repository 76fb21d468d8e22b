// The engine that reads sheets. Scripts have their own, so that stopping one leaves the other at work.

import { signal } from "@preact/signals";
import { Crashed, Engine, Stopped } from "../engine/Engine";
import type { Questions } from "../engine/protocol";
import type { SheetFile } from "./file";

/** Quicker work shows no progress bar, which would only flash. */
const LONG_MS = 500;

const engine = new Engine();

/** `file` is null when the work is on all of them. */
export const longWork = signal<{ file: string | null; done: number | null } | null>(null);

let pending = 0;
let busySince = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

export function lay(files: readonly SheetFile[]): void {
  engine.files = files;
}

export async function ask<Name extends keyof Questions>(name: Name, fields: Questions[Name]["ask"]) {
  const file = "file" in fields ? fields.file : null;
  if (pending++ === 0) {
    busySince = performance.now();
    timer = setTimeout(() => (longWork.value = { file, done: null }), LONG_MS);
  }
  try {
    return await engine.ask(name, fields, (notice) => {
      const isLong = performance.now() - busySince > LONG_MS;
      if (notice.type === "progress" && isLong) longWork.value = { file, done: notice.done };
    });
  } finally {
    if (--pending === 0) {
      clearTimeout(timer);
      longWork.value = null;
    }
  }
}

/** In a worker of its own, so that a file can be saved while a long check goes on. */
export async function bytesOf(file: SheetFile) {
  const own = new Engine();
  own.files = [file];
  try {
    return await own.bytes(file.name);
  } finally {
    own.stop();
  }
}

export function stop(): void {
  engine.stop();
}

export function onRestart(listener: (wasStopped: boolean) => void): void {
  engine.onRestart = (why) => {
    listener(why instanceof Stopped);
  };
}

export function hasCrashed(error: unknown): boolean {
  return error instanceof Crashed;
}

export function isInterruption(error: unknown): boolean {
  return error instanceof Crashed || error instanceof Stopped;
}
