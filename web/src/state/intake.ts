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
    files.forEach(add);
    const staysInStandings = view.value === "standings" && group.value === yours;
    openGroup(yours);
    if (!staysInStandings) openFile(first.name);
  });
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
    add(file);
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

function add(file: SheetFile): void {
  const old = yours.find(file.name);
  yours.put(old ? { ...file, settings: old.settings } : file);
  if (!old) return;
  const run = () => {
    add(old);
  };
  if (old.isEdited) tell(`${file.name} replaced the copy that you had changed here.`, { label: "Undo", run });
  else tell(`${file.name} replaced the earlier file of that name.`, { label: "Undo", run });
}
