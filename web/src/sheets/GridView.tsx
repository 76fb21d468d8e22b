import { useState } from "preact/hooks";
import type { ShownColumn, Finding, ShownTable } from "../engine/protocol";
import { checkedText } from "../state/actions";
import { pendingCells, setCell } from "../state/cells";
import { answerItem } from "../state/item";
import { workspace } from "../state/place";
import type { Result } from "../state/results";
import type { Position } from "./grid/geometry";
import { Grid } from "./grid/Grid";
import { rowAt } from "./grid/rows";
import { Worksheets } from "./grid/Worksheets";
import { Message, Sentence } from "./Message";
import { RepairButton } from "./Offers";

interface Props {
  result: Result;
  chosen: Finding | null;
  tabIndex: number;
  active: Position | null;
  onTab: (tab: number) => void;
  onMove: (position: Position, finding: Finding | null) => void;
}

export function GridView({ result, chosen, tabIndex, active, onTab, onMove }: Props) {
  const { file, reading, findings } = result;
  const [attended, setAttended] = useState<ShownColumn | null>(null);
  const tab = reading.tabs[tabIndex];
  if (!tab) return null;

  const pending = pendingCells.value.filter((change) => change.file === file.name);
  const textAt = ({ row, column }: Position) => {
    const own = rowAt(tab, row);
    return (
      pending.findLast((change) => change.line === own?.line && change.column === column)?.new.trim() ??
      own?.cells[column] ??
      ""
    );
  };
  const onCell = (position: Position, text: string) => {
    const [{ column }, line] = [position, rowAt(tab, position.row)?.line ?? 0];
    const address = `${tab.tables[0]?.columns[column]?.letters ?? "row "}${String(line)}`;
    setCell({ file: file.name, line, column, old: textAt(position), new: text }, address);
  };
  const onRole = ({ scope, columns }: ShownTable, column: number, role: string) => {
    const { header = "", letters = "" } = columns[column] ?? {};
    const answer = answerItem({ scope, change: { type: "role", column, header, role } });
    workspace.value.change(`change the role of column ${letters}`, { put: [answer] });
    setAttended(null);
  };

  return (
    <>
      <Grid
        key={tabIndex}
        label={tab.name ?? file.name}
        onAttend={setAttended}
        onCell={reading.text === null ? undefined : onCell}
        {...{ tab, tabIndex, findings, chosen, active, textAt, onMove, onRole }}
      />
      {attended ? (
        <p class="sheet-why">
          Column {attended.letters}: <Message text={attended.why} />
        </p>
      ) : (
        chosen?.cells[0] && <CellFinding finding={chosen} />
      )}
      {tab.name !== null && <Worksheets tabs={reading.tabs} findings={findings} shown={tabIndex} onShow={onTab} />}
    </>
  );
}

/** On a narrow screen the list of findings is out of view, so the chosen one is repeated under its cell. */
function CellFinding({ finding }: { finding: Finding }) {
  return (
    <div class="sheet-why sheet-finding">
      <p>
        <Sentence text={finding.message} />
      </p>
      <RepairButton finding={finding} text={checkedText(finding.file)} />
    </div>
  );
}
