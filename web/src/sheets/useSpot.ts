import { useEffect, useState } from "preact/hooks";
import type { Finding } from "../engine/protocol";
import { destination } from "../state/place";
import type { Result } from "../state/results";
import type { Position } from "./grid/geometry";
import { findingKey } from "./wording";

/** What the user is looking at in a sheet. */
export interface Spot {
  /** Whether a CSV is shown as its text. */
  asText: boolean;
  tab: number;
  cell: Position | null;
  /** The line of the text that holds the cursor. */
  line: number | null;
  finding: Finding | null;
}

const START: Spot = { asText: false, tab: 0, cell: null, line: null, finding: null };

function placeOf(finding: Finding | null): Partial<Spot> {
  const cells = finding?.cells[0];
  if (cells) return { finding, tab: cells.tab, cell: { row: cells.row, column: cells.first } };
  // Such as an unclosed quote in a CSV, which makes no row.
  const label = finding?.labels[0];
  if (label) return { finding, asText: true, line: label.line };
  return { finding };
}

export function useSpot(result: Result | undefined) {
  const [spot, setSpot] = useState(START);
  const move = (changes: Partial<Spot>) => {
    setSpot((last) => ({ ...last, ...changes }));
  };
  const choose = (finding: Finding | null) => {
    move(placeOf(finding));
  };

  // A grid opens at its first mistake, which may be far down a late worksheet.
  const first = result?.isWhole && result.findings.find(({ kind }) => kind === "error");
  useEffect(() => {
    const wanted = destination.peek();
    destination.value = null;
    if (wanted) choose(wanted);
    // An effect runs after the paint, and by then the user may have chosen a cell.
    else if (first && first.cells.length > 0)
      setSpot((last) => (last === START ? { ...last, ...placeOf(first) } : last));
  });

  const key = spot.finding && findingKey(spot.finding);
  const chosen = (key && result?.findings.find((finding) => findingKey(finding) === key)) || null;
  // The file may have been replaced by one with fewer worksheets.
  const tab = result?.reading.tabs[spot.tab] ? spot.tab : 0;
  return { spot: { ...spot, tab }, chosen, move, choose };
}
