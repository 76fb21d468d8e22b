// The browser's database. Each item has a version, so that a tab never writes over a change that it has not seen.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Item } from "../state/item";
import { isItem } from "./schema";

interface Stores extends DBSchema {
  items: { key: string; value: unknown };
  /** Apart from the items, so that they can be compared without reading every file. */
  versions: { key: string; value: string };
}

/** An item as a tab last saw it stored. Both are undefined for one that is not there. */
export interface Stored {
  item: Item | undefined;
  version: string | undefined;
}

/** Has a version from the first write on, by which a tab knows that the browser has not cleared the store since. */
const STORE = "store";

let opened: Promise<IDBPDatabase<Stores>> | undefined;

function database(): Promise<IDBPDatabase<Stores>> {
  return (opened ??= openDB<Stores>("kata.2", 1, {
    upgrade(db) {
      db.createObjectStore("items");
      db.createObjectStore("versions");
    },
    terminated: () => (opened = undefined),
  }).catch((error: unknown) => {
    opened = undefined;
    throw error;
  }));
}

/**
 * In one transaction, writes each of the `changes` whose item is still as it was `seen`, and reads all that are not.
 * Undefined removes an item. Nothing is done if the store has been cleared, since all that was seen is then gone.
 */
export async function exchange(seen: ReadonlyMap<string, Stored>, changes: ReadonlyMap<string, Item | undefined>) {
  const transaction = (await database()).transaction(["items", "versions"], "readwrite");
  const [items, versions] = [transaction.objectStore("items"), transaction.objectStore("versions")];
  const [written, foreign] = [new Map<string, Stored>(), new Map<string, Stored>()];
  const work = async () => {
    const [keys, values] = await Promise.all([versions.getAllKeys(), versions.getAll()]);
    const now = new Map(keys.map((key, index) => [key, values[index]]));
    if (seen.has(STORE) && now.get(STORE) !== seen.get(STORE)?.version) return true;
    if (!now.has(STORE) && changes.size > 0) {
      const version = newVersion();
      await versions.put(version, STORE);
      written.set(STORE, { item: undefined, version });
    }
    for (const key of new Set([...keys, ...seen.keys(), ...changes.keys()])) {
      if (now.get(key) !== seen.get(key)?.version) {
        const item = await items.get(key);
        foreign.set(key, { item: isItem(item) ? item : undefined, version: now.get(key) });
      } else if (changes.has(key)) {
        const item = changes.get(key);
        const version = item && newVersion();
        await (version ? items.put(item, key) : items.delete(key));
        await (version ? versions.put(version, key) : versions.delete(key));
        written.set(key, { item, version });
      }
    }
    return false;
  };
  const abort = (error: unknown) => {
    // A request that fails has ended the transaction itself.
    if (!transaction.error) transaction.abort();
    throw error;
  };
  const [wasCleared] = await Promise.all([work().catch(abort), transaction.done]);
  return { written, foreign, wasCleared };
}

function newVersion(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join();
}

export async function clearDatabase(): Promise<void> {
  const transaction = (await database()).transaction(["items", "versions"], "readwrite");
  await Promise.all([
    transaction.objectStore("items").clear(),
    transaction.objectStore("versions").clear(),
    transaction.done,
  ]);
}
