// What the buttons of a finding do. The library says which there are.

import { withFix } from "../editor/positions";
import type { Button, Finding } from "../engine/protocol";
import { reveal } from "../reveal";
import { enterAtPrompt } from "../scripts/promptLine";
import { unquoted } from "../sheets/wording";
import { ask } from "./checker";
import { isSameContent } from "./file";
import { answerItem, leagueItems } from "./item";
import { openFile, openFinding, view, workspace } from "./place";
import { results } from "./results";

export async function act({ label, action }: Button, finding: Finding): Promise<void> {
  const own = workspace.value;
  const step = unquoted(label);
  switch (action.type) {
    case "rules":
      own.change(step, { put: [{ kind: "rules", name: action.name }] });
      break;
    case "settings":
      own.update(step, finding.file, { settings: { ...own.find(finding.file)?.settings, ...action.settings } });
      break;
    case "answer":
      own.change(step, { put: action.answers.map(answerItem) });
      break;
    case "league":
      own.change(step, { put: leagueItems(action.form) });
      break;
    case "leave_out":
      own.update(step, action.file, { isLeftOut: true });
      break;
    case "enter":
      enterAtPrompt(action.entry);
      break;
    case "open_settings":
    case "open_menus":
      openFinding(finding);
      reveal(action.type === "open_menus" ? ".role" : ".reading-options select", "focus");
      break;
    case "open_standings":
      view.value = "standings";
      reveal(".rules-form input");
      break;
    case "write_layout": {
      const name = `${finding.file}.layout`;
      if (!own.find(name)) own.edit(name, (await ask("layout", { file: finding.file })) ?? "", step);
      openFile(name);
    }
  }
}

/** The text that a sheet's findings are about, unless it has changed since, or the file is a workbook. */
export function checkedText(name: string): string | null {
  const [file, result] = [workspace.value.find(name), results.value.get(name)];
  return file && result && isSameContent(result.file, file) ? result.reading.text : null;
}

/** `text` is the one that the finding is about. */
export function repair({ file, repair }: Finding, text: string): void {
  if (repair?.edit) workspace.value.edit(file, withFix(text, repair.edit), unquoted(repair.title));
}
