// Keeps the user's files, and their changes to the examples, in the browser's database.

import { effect } from "@preact/signals";
import { clear, createStore, delMany, entries, setMany } from "idb-keyval";
import type { SheetFile } from "./file";
import { forgetKept, warnOfNoRoom } from "./kept";
import { tell } from "./notices";
import { groups } from "./place";

const STORE = "kata.1";
const store = createStore(STORE, "files");

let shelved = new Map<string, SheetFile>();
let writing = Promise.resolve();

/** Brings back what was kept, and keeps every change from then on. */
export async function openShelf(): Promise<void> {
  const found = await Promise.resolve()
    .then(() => entries<string, SheetFile>(store))
    .catch(() => []);
  shelved = new Map(found);
  for (const [key, file] of found) groups.find(({ id }) => key === keyOf(id, file))?.put(file);

  void whenAlone().then(keepChanges);
}

/** Two tabs would write over each other's files, so only the first keeps them. It never resolves in a later one. */
function whenAlone(): Promise<void> {
  return new Promise((resolve) => {
    const hold = () => {
      resolve();
      return new Promise(() => undefined);
    };
    // A page that is being reloaded takes a moment to let go.
    const ask = () => navigator.locks.request(STORE, { signal: AbortSignal.timeout(2000) }, hold);
    Promise.resolve()
      .then(ask)
      .catch((error: unknown) => {
        const isTaken = error instanceof DOMException && error.name === "TimeoutError";
        if (isTaken) tell("kata is open in another tab, so what you add or change in this one will not be kept.");
        else resolve();
      });
  });
}

function keepChanges(): void {
  effect(() => {
    worthKeeping();
    // A write takes the files as they are when its turn comes, so fast typing leaves no backlog.
    writing = writing.then(write).catch(warnOfNoRoom);
  });
}

/** Empties both stores, and starts the page afresh. */
export async function forget(): Promise<void> {
  await writing;
  await Promise.allSettled([Promise.resolve().then(forgetKept), Promise.resolve().then(() => clear(store))]);
  location.reload();
}

async function write(): Promise<void> {
  const before = shelved;
  const now = worthKeeping();
  const changed = [...now].filter(([key, file]) => before.get(key) !== file);
  const gone = [...before.keys()].filter((key) => !now.has(key));
  if (changed.length > 0) await setMany(changed, store);
  if (gone.length > 0) await delMany(gone, store);
  shelved = now;
}

function worthKeeping(): Map<string, SheetFile> {
  return new Map(
    groups.flatMap(({ id, files, originals }) =>
      files.value.filter((file) => !originals.includes(file)).map((file) => [keyOf(id, file), file] as const),
    ),
  );
}

function keyOf(groupId: string, file: SheetFile): string {
  return `${groupId}/${file.name}`;
}
