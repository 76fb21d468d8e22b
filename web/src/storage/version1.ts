// What version 1 of the page stored: files in the database `kata.1`, and rules beside the preferences.

import { type IDBPDatabase, openDB } from "idb";
import * as v from "valibot";
import type { LeagueForm } from "../engine/protocol";
import { newFile } from "../state/file";
import { answerItem, fileItem, type Item, keyOf, leagueItems } from "../state/item";
import { workspaces, yours } from "../state/place";
import type { Workspace } from "../state/Workspace";
import { keep, recall } from "./preferences";
import { column, content, isItem, settings } from "./schema";

const STORE = "files";
/** "Show the standings anyway" and the form's last week are not taken over, since neither outlasts a visit. */
const RULE_KEYS = ["rules", "house", "league", "leftOut", "skipBad"];

const roles = v.optional(v.array(v.object({ column, header: v.string(), role: v.string() })), []);
const oldFile = v.object({ ...content, settings: v.object({ ...settings.entries, roles }) });

/** Each item with its workspace. A script that the user wrote in an example is the user's. */
export async function readVersion1(): Promise<[Workspace, Item][]> {
  const stored = await withDatabase((db) => Promise.all([db.getAllKeys(STORE), db.getAll(STORE)]));
  const [keys, files] = stored ?? [[], []];
  return workspaces.flatMap((workspace) => {
    const own = files.filter(
      (_, index) => typeof keys[index] === "string" && keys[index].startsWith(`${workspace.id}/`),
    );
    return [
      ...own.flatMap((file) => itemsOfFile(file, workspace)),
      ...rulesOf(workspace).map((item) => placed(workspace, item)),
    ];
  });
}

export async function clearVersion1(): Promise<void> {
  await withDatabase((db) => db.clear(STORE));
  for (const { id } of workspaces) for (const key of RULE_KEYS) keep(`${id}.${key}`, undefined);
}

function placed(workspace: Workspace, item: Item): [Workspace, Item] {
  return [workspace, item];
}

function itemsOfFile(stored: unknown, workspace: Workspace): [Workspace, Item][] {
  const parsed = v.safeParse(oldFile, stored);
  if (!parsed.success) return [];
  const { name } = parsed.output;
  const { roles, ...settings } = parsed.output.settings;
  const isLeftOut = recall<string[]>(`${workspace.id}.leftOut`, []).includes(name);
  const file = fileItem({ ...newFile(name, ""), ...parsed.output, settings, isLeftOut, added: 0 });
  const answers = roles.map((role) =>
    answerItem({ scope: { type: "file", name, worksheet: null }, change: { type: "role", ...role } }),
  );
  const home = workspace.originals.some((item) => keyOf(item) === keyOf(file)) ? workspace : yours;
  return [file, ...answers].map((item) => placed(home, item));
}

function rulesOf({ id }: Workspace): Item[] {
  const named = (["rules", "house"] as const).map((kind) => ({
    kind,
    name: recall<unknown>(`${id}.${kind}`, undefined),
  }));
  return [...named, ...leagueItems(recall<Partial<LeagueForm> | null>(`${id}.league`, null) ?? {})].filter(isItem);
}

/** Undefined if there is no such database. */
async function withDatabase<T>(use: (db: IDBPDatabase) => Promise<T>): Promise<T | undefined> {
  const db = await openDB("kata.1", undefined, {
    upgrade(_db, _old, _new, transaction) {
      transaction.done.catch(() => undefined);
      transaction.abort();
    },
  }).catch(() => undefined);
  return (
    db &&
    use(db).finally(() => {
      db.close();
    })
  );
}
