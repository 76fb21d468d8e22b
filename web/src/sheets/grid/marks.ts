import type { CellRun, Finding } from "../../engine/protocol";

export interface Mark {
  cells: CellRun;
  finding: Finding;
}

/** The faulty cells of a tab, by row, with errors before warnings. */
export function marksByRow(findings: readonly Finding[], tab: number): Map<number, Mark[]> {
  const marks = new Map<number, Mark[]>();
  for (const kind of ["error", "question", "warning"]) {
    for (const finding of findings) {
      const cells = finding.cells[0];
      if (finding.kind !== kind || cells?.tab !== tab) continue;
      marks.set(cells.row, [...(marks.get(cells.row) ?? []), { cells, finding }]);
    }
  }
  return marks;
}

export function covers({ first, last }: CellRun, column: number): boolean {
  return first <= column && column <= last;
}
