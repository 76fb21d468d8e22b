// Keeps the workspaces and the browser's database in step, and so every tab with the others.

import { batch, computed, effect, signal } from "@preact/signals";
import { download } from "../download";
import { isSameContent } from "../state/file";
import { fileItem, type Item, keyOf } from "../state/item";
import { tell } from "../state/notices";
import { workspaces, yours } from "../state/place";
import type { Workspace } from "../state/Workspace";
import { mayKeep } from "./consent";
import { clearDatabase, exchange, type Stored } from "./database";
import { forgetPreferences } from "./preferences";
import { writeSavedWork } from "./savedWork";
import { clearVersion1, readVersion1 } from "./version1";

/** By the workspace's id and the item's key. */
const seen = signal<ReadonlyMap<string, Stored>>(new Map());

/** What this tab has changed since. Undefined stands for a removed item. */
const unstored = computed(() => {
  const own = new Map<string, Item>();
  for (const { id, changes } of workspaces) for (const [key, item] of changes.value) own.set(`${id}/${key}`, item);
  const keys = [...new Set([...own.keys(), ...seen.value.keys()])];
  return new Map(keys.filter((key) => own.get(key) !== seen.value.get(key)?.item).map((key) => [key, own.get(key)]));
});

/** Whether the last try to store something failed, as it does when the store is full or refused. */
export const hasFailed = signal(false);

/** Whether what version 1 kept is still stored as that version stored it. */
export const hasVersion1 = signal(false);

const savedToFile = signal<unknown>(undefined);
/** Whether closing the tab would lose some of the user's work. */
export const isAtRisk = computed(
  () =>
    savedToFile.value !== yours.changes.value &&
    [...unstored.value.keys()].some((key) => key.startsWith(`${yours.id}/`)),
);

/** It carries no data, only the news that something was "stored" or all was "forgotten". */
const tabs = new BroadcastChannel("kata");
let turn = Promise.resolve();
let isTurnWaiting = false;
let isForgotten = false;
let persistence: Promise<boolean> | undefined;

/** Brings back what was kept, and keeps every change from then on. */
export async function startSync(): Promise<void> {
  await sync(new Map()).catch(() => undefined);
  for (const [workspace, item] of await readVersion1().catch(() => [])) {
    hasVersion1.value = true;
    const other = workspace.changes.value.get(keyOf(item));
    workspace.receive(new Map([[keyOf(item), other ?? item]]));
    if (other) keepBeside(item, other, workspace);
  }
  effect(() => {
    if (mayKeep.value && unstored.value.size > 0) requestSync();
  });
  tabs.onmessage = ({ data }) => {
    isForgotten ||= data === "forgotten";
    if (isForgotten) location.reload();
    else requestSync();
  };
  // A tab in the background may have been asleep.
  addEventListener("focus", requestSync);
  addEventListener("beforeunload", (event) => {
    if (isAtRisk.value && !isForgotten) event.preventDefault();
  });
}

/** A turn takes the changes as they are when it comes, so fast typing leaves no backlog. */
function requestSync(): void {
  if (isTurnWaiting || !mayKeep.peek()) return;
  isTurnWaiting = true;
  turn = turn.then(async () => {
    isTurnWaiting = false;
    if (isForgotten) return;
    try {
      await sync(unstored.value);
      hasFailed.value = false;
      if (hasVersion1.value && unstored.value.size === 0) await clearVersion1().then(() => (hasVersion1.value = false));
    } catch {
      hasFailed.value = true;
    }
  });
}

async function sync(changes: ReadonlyMap<string, Item | undefined>): Promise<void> {
  const { written, foreign, wasCleared } = await exchange(seen.value, changes);
  // Then this tab has the last copy, and writes it all again.
  if (wasCleared) seen.value = new Map();
  if (written.size + foreign.size === 0) return;
  batch(() => {
    const own = unstored.value;
    seen.value = new Map([...seen.value, ...written, ...foreign]);
    for (const workspace of workspaces) {
      const prefix = `${workspace.id}/`;
      for (const [key, { item }] of foreign) {
        if (key.startsWith(prefix)) takeIn(workspace, key.slice(prefix.length), item, own.get(key));
      }
    }
  });
  if (written.size === 0) return;
  tabs.postMessage("stored");
  // Only a secure page can ask.
  if (isSecureContext && yours.changes.value.size > 0) persistence ??= navigator.storage.persist().catch(() => false);
}

/** Takes what another tab has stored. `own` is what this one has put in the same place meanwhile. */
function takeIn(workspace: Workspace, key: string, theirs: Item | undefined, own: Item | undefined): void {
  // Of two settings, the later one holds, which is this tab's. Nothing is removed that this tab has just worked on.
  if (own && (own.kind !== "file" || !theirs)) return;
  workspace.receive(new Map([[key, theirs]]));
  if (own && theirs) keepBeside(own, theirs, workspace);
}

/** Keeps a file under a second name, unless the `other`, which has its name, holds the same. */
function keepBeside(item: Item, other: Item, workspace: Workspace): void {
  if (item.kind !== "file" || other.kind !== "file" || isSameContent(item.file, other.file)) return;
  const name = workspace.secondName(item.file.name);
  const copy = fileItem({ ...item.file, name, isLeftOut: true });
  workspace.receive(new Map([[keyOf(copy), copy]]));
  tell(`There were two versions of ${item.file.name}. One is now ${name}, and is left out of the standings.`);
}

export function saveEverything(): void {
  const today = new Date().toLocaleDateString("sv");
  download(`kata-${today}.json`, writeSavedWork([...yours.changes.value.values()]));
  savedToFile.value = yours.changes.value;
}

/** Empties the stores, and starts the page afresh. */
export async function forget(): Promise<void> {
  isForgotten = true;
  await turn;
  await Promise.allSettled([clearDatabase(), clearVersion1()]);
  await Promise.allSettled([Promise.resolve().then(forgetPreferences)]);
  tabs.postMessage("forgotten");
  location.reload();
}
