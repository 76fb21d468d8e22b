// Changes to single cells. The library makes each, since only it knows where a cell is in the text.

import { effect, signal } from "@preact/signals";
import { isInterruption } from "../engine/Engine";
import type { SetCell } from "../engine/protocol";
import { ask } from "./checker";
import { tell } from "./notices";
import { isUpToDate } from "./pipeline";
import { workspace } from "./place";
import type { Workspace } from "./Workspace";

/** The changes that the grid shows ahead of the next reading, the oldest first. */
export const pendingCells = signal<readonly SetCell[]>([]);

const unanswered = signal(0);
/** Each change is made on the text that the one before it left. */
let queue = Promise.resolve();

effect(() => {
  if (isUpToDate.value && unanswered.value === 0) pendingCells.value = [];
});

/** `address` is such as `C4`. */
export function setCell(change: SetCell, address: string): void {
  if (change.new.trim() === change.old) return;
  const own = workspace.value;
  unanswered.value++;
  pendingCells.value = [...pendingCells.value, change];
  queue = queue.then(async () => {
    if (!(await make(change, own, `change ${address} of ${change.file}`))) {
      pendingCells.value = pendingCells.value.filter((other) => other !== change);
      tell(
        `“${change.new}” could not be put in ${address}, so nothing was changed. You can make the change under Text.`,
      );
    }
    unanswered.value--;
  });
}

async function make(change: SetCell, own: Workspace, label: string): Promise<boolean> {
  const before = own.find(change.file);
  try {
    const text = own === workspace.value ? await ask("set_cell", change) : null;
    if (text === null || own.find(change.file) !== before) return false;
    own.edit(change.file, text, label);
    return true;
  } catch (error) {
    if (!isInterruption(error)) throw error;
    return false;
  }
}
