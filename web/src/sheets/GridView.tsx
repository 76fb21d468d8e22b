import { useState } from "preact/hooks";
import type { Column, Finding } from "../engine/protocol";
import { group } from "../state/place";
import type { Result } from "../state/results";
import type { Position } from "./grid/geometry";
import { Grid } from "./grid/Grid";
import { Worksheets } from "./grid/Worksheets";
import { Message } from "./Message";

interface Props {
  result: Result;
  chosen: Finding | null;
  tabIndex: number;
  active: Position | null;
  onEdit: () => void;
  onTab: (tab: number) => void;
  onMove: (position: Position, finding: Finding | null) => void;
}

export function GridView({ result, chosen, tabIndex, active, onTab, onMove, onEdit }: Props) {
  const { file, reading, findings } = result;
  const [attended, setAttended] = useState<Column | null>(null);
  const tab = reading.tabs[tabIndex];

  const onRole = (column: number, header: string, role: string) => {
    const settings = group.value.find(file.name)?.settings;
    const others = settings?.roles?.filter((choice) => choice.column !== column || choice.header !== header) ?? [];
    group.value.configure(file.name, { ...settings, roles: [...others, { column, header, role }] });
    setAttended(null);
  };

  return (
    <>
      {tab?.height ? (
        <Grid
          key={tabIndex}
          label={tab.name ?? file.name}
          onAttend={setAttended}
          {...{ tab, tabIndex, findings, chosen, active, onMove, onEdit, onRole }}
        />
      ) : (
        <p class="empty">There is nothing on this sheet.</p>
      )}
      {attended?.why && (
        <p class="sheet-why">
          Column {attended.letters}: <Message text={attended.why} />
        </p>
      )}
      {tab?.name != null && <Worksheets tabs={reading.tabs} findings={findings} shown={tabIndex} onShow={onTab} />}
    </>
  );
}
