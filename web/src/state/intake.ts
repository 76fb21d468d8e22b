// The ways in which files come into "Your files", and leave. Nothing ever comes into an example.

import { batch, signal } from "@preact/signals";
import { alone, Crashed } from "../engine/Engine";
import type { SavedAnswer, FileIdentity } from "../engine/protocol";
import { reveal } from "../reveal";
import { isSavedWork, readSavedWork } from "../storage/savedWork";
import { isScript, newFile, type SheetFile } from "./file";
import type { Step } from "./History";
import { answerItem, fileItem, type Item, leagueItems } from "./item";
import { tell } from "./notices";
import { openFile, openWorkspace, view, workspace, yours } from "./place";
import { whenCatalogued } from "./results";

interface House {
  name: string;
  /** The names of those that it defines. */
  rules: string[];
}

/** How many drops are being opened. */
export const opening = signal(0);
let queue = Promise.resolve();

/** Takes the files that kata can use. Each of the others is turned away, with the reason. */
export function addFiles(dropped: readonly File[]): void {
  opening.value++;
  // A large file that was dropped first must not replace a small one that was dropped later.
  const next = () => take(dropped).finally(() => opening.value--);
  queue = queue.then(next, next);
}

async function take(dropped: readonly File[]): Promise<void> {
  const { most_bytes } = await whenCatalogued();
  const files: SheetFile[] = [];
  const added = Date.now();
  let house: House | undefined;
  for (const one of dropped) {
    try {
      if (await isSavedWork(one)) {
        restore(one.name, await one.text());
        continue;
      }
      // One byte too many is enough for the library to refuse it.
      const file = newFile(one.name, new Uint8Array(await one.slice(0, most_bytes + 1).arrayBuffer()));
      const identity = await identify(file);
      if (identity.type === "refused") tell(`Not added: ${identity.reason}.`);
      // It does not replace the earlier one unasked. Under this name it is offered as a newer version.
      else files.push({ ...file, added, name: identity.type === "unlike" ? yours.secondName(file.name) : file.name });
      if (identity.type === "house_rules" && identity.rules.length > (house?.rules.length ?? -1)) {
        house = { name: file.name, rules: identity.rules };
      }
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      tell(`Not added: ${one.name} could not be opened. If it is a folder, drop the files that are in it.`);
    }
  }
  if (files.length > 0) {
    batch(() => {
      add(files, house);
    });
    reveal(".banner, .verdict");
  }
}

async function identify(file: SheetFile): Promise<FileIdentity> {
  // No dropped file has a folder in its name.
  const old = yours.find(file.name);
  const earlier = old ? [{ ...old, name: `earlier/${old.name}` }] : [];
  try {
    return await alone([file, ...earlier], (engine) =>
      engine.ask("identify", { file: file.name, earlier: earlier[0]?.name ?? null }),
    );
  } catch (error) {
    if (!(error instanceof Crashed)) throw error;
    return { type: "refused", reason: `${file.name} is damaged; open it in a spreadsheet program and save it again` };
  }
}

function add(files: readonly SheetFile[], house: House | undefined): void {
  const [wasInExample, houseBefore] = [workspace.value !== yours, yours.house.value];
  const replaced = files.flatMap(({ name }) => yours.find(name) ?? []);
  const put = files.map((file) => {
    const { settings, isDistinct } = yours.find(file.name) ?? file;
    return fileItem({ ...file, settings, isDistinct });
  });
  if (wasInExample) takeScriptsAlong();
  const step = yours.change(`add ${files.map(({ name }) => name).join(", ")}`, {
    put,
    remove: replaced.flatMap(columnsByPlace),
  });
  if (house) takeAsHouseRules(house, houseBefore);
  tellOfReplaced(replaced, step);

  openWorkspace(yours);
  const sheet = files.find(({ name }) => !isScript(name));
  const script = files.find(({ name }) => isScript(name) && name !== house?.name);
  if (sheet) yours.sheetName.value = sheet.name;
  // A script that is being written stays in view, and so do the user's own standings.
  const stays =
    view.value === "scripts" ? yours.script.value !== undefined : view.value === "standings" && !wasInExample;
  if (script && !sheet) openFile(script.name);
  else if (sheet && !stays) openFile(sheet.name);
}

/** The form outranks house rules, so the fields that they define are emptied. */
function takeAsHouseRules({ name, rules }: House, before: string | null): void {
  const defines = (item: Item) =>
    item.kind === "league" && rules.includes(item.field === "base" ? "handicap" : item.field);
  const remove = leagueItems(yours.league.value).filter(defines);
  if (name === before && remove.length === 0) return;
  const step = yours.change(`take ${name} as the house rules`, { put: [{ kind: "house", name }], remove });
  const earlier = [before !== name && before, remove.length > 0 && "what the form said"].filter(Boolean).join(" and ");
  tell(`The house rules are now ${name}${earlier && `, in place of ${earlier}`}.`, undoing(step));
}

/** What the user has written over an example's script is theirs, and is what they mean to run on their files. */
function takeScriptsAlong(): void {
  const example = workspace.value;
  for (const script of example.scripts.value.filter(({ isEdited }) => isEdited)) {
    const name = yours.find(script.name) ? yours.secondName(script.name) : script.name;
    example.change(`reset ${script.name}`, { remove: [fileItem(script)] });
    yours.change(`add ${name}`, { put: [fileItem({ ...script, name, isDistinct: true })] });
    yours.scriptName.value = name;
    tell(`The script that you changed in the example is now ${name} in your files.`);
  }
}

function tellOfReplaced(replaced: readonly SheetFile[], step: Step): void {
  const [first, second] = replaced;
  if (!first) return;
  const what = second
    ? `${String(replaced.length)} files replaced earlier ones of the same names`
    : `${first.name} replaced the earlier file of that name`;
  const loss = replaced.some(({ isEdited }) => isEdited) ? ", and the changes that you made here" : "";
  const keepBoth = () => {
    const renamed = (file: SheetFile) => ({ ...file, name: yours.secondName(file.name), isDistinct: true });
    const newer = replaced.flatMap(({ name }) => yours.find(name) ?? []).map(renamed);
    yours.change("keep both", { put: [...replaced, ...newer].map(fileItem) });
  };
  tell(`${what}${loss}.`, undoing(step), { label: "Keep both", run: keepBoth });
}

function restore(name: string, json: string): void {
  const items = readSavedWork(json);
  if (!items) {
    tell(`Not added: ${name} is damaged, or was saved by a newer kata.`);
    return;
  }
  openWorkspace(yours);
  // Files that came later stay, with the answers that they are read by.
  const remove = [...yours.changes.value.values()].filter(({ kind }) => kind !== "file" && kind !== "answer");
  tell(`The files and rules of ${name} are back.`, undoing(yours.change(`open ${name}`, { put: items, remove })));
}

/** Opens a new sheet, of pasted text or of none. */
export function addText(text: string): void {
  addOwn(yours.freeName("Sheet", ""), text);
}

export function addOwn(name: string, text: string): void {
  batch(() => {
    yours.change(`add ${name}`, { put: [fileItem({ ...newFile(name, text), isEdited: text !== "" })] });
    openWorkspace(yours);
    openFile(name);
  });
}

export function removeFile(file: SheetFile): void {
  tell(`${file.name} was removed.`, undoing(yours.change(`remove ${file.name}`, { remove: withItsOwn(file) })));
}

/** A file, and what would wrongly hold for another that took its name. */
export function withItsOwn(file: SheetFile): Item[] {
  const answers = yours.answers.value.filter(({ scope }) => scope.type === "file" && scope.name === file.name);
  const house: Item[] = yours.house.value === file.name ? [{ kind: "house", name: file.name }] : [];
  return [fileItem(file), ...answers.map(answerItem), ...house];
}

/** The roles that a file's columns have only by their places, which in its next version may hold something else. */
export function columnsByPlace({ name }: SheetFile): Item[] {
  const isByPlace = ({ scope, change }: SavedAnswer) =>
    scope.type === "file" && scope.name === name && change.type === "role" && change.header === "";
  return yours.answers.value.filter(isByPlace).map(answerItem);
}

export function undoing(step: Step) {
  const run = () => {
    if (!yours.revert(step)) tell("That has been changed again since, so it was not undone.");
  };
  return { label: "Undo", run };
}
