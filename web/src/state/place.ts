// Where the user is: which workspace, and which view of it.

import { batch, computed, signal } from "@preact/signals";
import type { Finding } from "../engine/protocol";
import { preference } from "../storage/preferences";
import { examples, leagueExample, scriptExample } from "./examples";
import { isScript } from "./file";
import { Workspace } from "./Workspace";

export type View = "check" | "standings" | "scripts" | "start";

export const view = preference<View>("view", "check");

export const yours = new Workspace("yours", "Your files");
export const workspaces = [yours, ...examples];

const workspaceId = preference<string | null>("group", null);
/** Until the user chooses, it is their own if that has anything in it. */
export const workspace = computed(
  () => workspaces.find(({ id }) => id === workspaceId.value) ?? (yours.changes.value.size > 0 ? yours : leagueExample),
);

export function openWorkspace(next: Workspace): void {
  batch(() => {
    workspaceId.value = next.id;
    if (next === scriptExample) view.value = "scripts";
    else if (view.value === "start" || (next !== yours && view.value === "scripts")) view.value = "check";
  });
}

/** Shows a file of the current workspace, in the view that suits it. */
export function openFile(name: string): void {
  if (!workspace.value.find(name)) return;
  batch(() => {
    (isScript(name) ? workspace.value.scriptName : workspace.value.sheetName).value = name;
    view.value = isScript(name) ? "scripts" : "check";
  });
}

/** The finding that the next sheet is to open at. */
export const destination = signal<Finding | null>(null);

export function openFinding(finding: Finding): void {
  batch(() => {
    destination.value = workspace.value.find(finding.file) && !isScript(finding.file) ? finding : null;
    openFile(finding.file);
  });
}
