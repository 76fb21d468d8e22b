// The engine that reads sheets. Scripts have their own, so that stopping one leaves the other at work.

import { signal } from "@preact/signals";
import { Engine, Stopped } from "../engine/Engine";
import type { Questions } from "../engine/protocol";
import { workspace } from "./place";

/** Quicker work shows no progress bar, which would only flash. */
const LONG_MS = 500;

const engine = new Engine(() => workspace.peek().contents.peek());

/** `file` is null when the work is on all of them. */
export const longWork = signal<{ file: string | null; done: number | null } | null>(null);

let pending = 0;
let busySince = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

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

export function stop(): void {
  engine.stop();
}

export function onRestart(listener: (wasStopped: boolean) => void): void {
  engine.onRestart = (why) => {
    listener(why instanceof Stopped);
  };
}
