// The ways in which files come into "Your files", and leave.

import { batch } from "@preact/signals";
import { isScript, type SheetFile, textFile } from "./file";
import { tell } from "./notices";
import { group, openFile, openGroup, view, yours } from "./place";
import { whenCatalogued } from "./results";

export async function addFiles(dropped: readonly File[]): Promise<void> {
  const { most_bytes } = await whenCatalogued();
  const loaded = await Promise.all(dropped.map((file) => load(file, most_bytes)));
  const files = loaded.filter((file) => file !== null);
  const first = files.find((file) => !isScript(file)) ?? files[0];
  if (!first) return;
  batch(() => {
    add(files);
    const staysInStandings = view.value === "standings" && (group.value === yours || isScript(first));
    const house = files.find(isScript);
    if (house && view.value === "standings") takeAsHouseRules(house.name);
    openGroup(yours);
    if (!staysInStandings) openFile(first.name);
  });
}

function takeAsHouseRules(name: string): void {
  const before = yours.house.value;
  yours.house.value = name;
  if (before === null || before === name) return;
  const run = () => (yours.house.value = before);
  tell(`The house rules are now ${name}, in place of ${before}.`, { label: "Undo", run });
}

/** Opens a new sheet, of pasted text or of none. */
export function addText(text: string): void {
  const name = yours.freeName("Sheet", "");
  batch(() => {
    yours.put({ ...textFile(name, text), isEdited: text !== "" });
    openGroup(yours);
    openFile(name);
  });
}

export function removeFile(file: SheetFile): void {
  const wasHouse = yours.house.value === file.name;
  yours.remove(file.name);
  const run = () => {
    add([file]);
    if (wasHouse) yours.house.value = file.name;
  };
  tell(`${file.name} was removed.`, { label: "Undo", run });
}

async function load(file: File, mostBytes: number): Promise<SheetFile | null> {
  try {
    // One byte too many is enough for the library to refuse it.
    const bytes = new Uint8Array(await file.slice(0, mostBytes + 1).arrayBuffer());
    return { name: file.name, bytes, text: null, isEdited: false, settings: {} };
  } catch {
    tell(`${file.name} could not be opened. If it is a folder, drop the files that are in it.`);
    return null;
  }
}

function add(files: readonly SheetFile[]): void {
  const replaced = files.flatMap((file) => {
    const old = yours.find(file.name);
    yours.put(old ? { ...file, settings: old.settings } : file);
    return old ?? [];
  });
  const [first, second] = replaced;
  if (!first) return;
  const what = second
    ? `${String(replaced.length)} files replaced earlier ones of the same names`
    : `${first.name} replaced the earlier file of that name`;
  const loss = replaced.some(({ isEdited }) => isEdited) ? ", and the changes that you made here" : "";
  const run = () => {
    add(replaced);
  };
  tell(`${what}${loss}.`, { label: "Undo", run });
}
