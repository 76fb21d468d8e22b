// Where the user is: which group of files, and which view of it.

import { batch, computed, signal } from "@preact/signals";
import type { Finding } from "../engine/protocol";
import { examples, leagueExample, scriptExample } from "./examples";
import { isScript } from "./file";
import { Group } from "./group";
import { kept } from "./kept";

export type View = "check" | "standings" | "scripts";

export const view = kept<View>("view", "check");

export const yours = new Group("yours", "Your files", []);
export const groups = [yours, ...examples];

const groupId = kept("group", leagueExample.id);
export const group = computed(() => groups.find(({ id }) => id === groupId.value) ?? yours);

export function openGroup(next: Group): void {
  batch(() => {
    groupId.value = next.id;
    if (next === scriptExample) view.value = "scripts";
    else if (next !== yours && view.value === "scripts") view.value = "check";
  });
}

/** Shows a file of the current group, in the view that suits it. */
export function openFile(name: string): void {
  const file = group.value.find(name);
  if (!file) return;
  batch(() => {
    (isScript(file) ? group.value.scriptName : group.value.sheetName).value = name;
    view.value = isScript(file) ? "scripts" : "check";
  });
}

/** The finding that the next sheet is to open at. */
export const destination = signal<Finding | null>(null);

export function openFinding(finding: Finding): void {
  const file = group.value.find(finding.file);
  batch(() => {
    destination.value = file && !isScript(file) ? finding : null;
    openFile(finding.file);
  });
}
