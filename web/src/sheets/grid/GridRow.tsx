import type { Cells, Row } from "../../engine/protocol";
import { Sign } from "../Sign";
import { unquoted } from "../wording";
import { type Geometry, px } from "./geometry";
import { covers, type Mark } from "./marks";

export const ACTIVE_CELL = "active-cell";

/** How many empty cells a long text may run on over, as a title does in a spreadsheet. */
const MOST_SPILL = 8;
const LONGEST_FIGURE = 16;

interface Props {
  row: Row;
  index: number;
  top: number;
  columns: number[];
  width: number;
  geometry: Geometry;
  figures: boolean[];
  marks: Mark[];
  /** The cells in this row that the chosen finding speaks of. */
  cited: Cells[];
  activeColumn: number | null;
  hasResults: boolean;
  onChoose: (column: number) => void;
}

export function GridRow(props: Props) {
  const { row, index, top, columns, geometry, marks, activeColumn, hasResults } = props;
  const worst = marks[0]?.finding.severity;
  return (
    <div
      role="row"
      class={row.is_header ? "grid-row is-header" : "grid-row"}
      aria-rowindex={index + 2}
      aria-selected={activeColumn !== null}
      style={{ top: px(top) }}
    >
      <div role="rowheader" class="grid-gutter" aria-colindex={1} data-severity={worst}>
        {row.line}
      </div>
      <div style={{ width: px(geometry.left(columns[0] ?? 0)) }} />
      {columns.map((column) => (
        <Cell key={column} {...props} column={column} />
      ))}
      {hasResults && (
        <div role="gridcell" class="grid-result" aria-colindex={props.width + 2} title={row.result ?? undefined}>
          {row.result}
        </div>
      )}
    </div>
  );
}

function Cell(props: Props & { column: number }) {
  const { row, column, geometry, marks, cited, activeColumn, onChoose } = props;
  const text = row.cells[column] ?? "";
  const mark = marks.find(({ cells }) => covers(cells, column));
  const citation = cited.find((cells) => covers(cells, column));
  const label = (citation ?? mark?.cells)?.text ?? "";
  return (
    <div
      role="gridcell"
      id={column === activeColumn ? ACTIVE_CELL : undefined}
      class="grid-cell"
      aria-colindex={column + 2}
      aria-invalid={mark?.finding.severity === "error" || undefined}
      data-severity={mark?.finding.severity}
      data-cited={citation && ""}
      title={label === "" ? text : unquoted(label)}
      style={{ width: px(geometry.width(column)) }}
      onClick={() => {
        onChoose(column);
      }}
    >
      {mark?.cells.first === column && <Sign kind={mark.finding.severity} />}
      {text !== "" && <span style={textStyle(props, text)}>{text}</span>}
    </div>
  );
}

function textStyle({ row, figures, column, width, geometry }: Props & { column: number }, text: string) {
  if (figures[column] && text.length <= LONGEST_FIGURE) return { marginLeft: "auto" };
  let last = column;
  while (last + 1 < Math.min(width, column + MOST_SPILL) && !row.cells[last + 1]) last++;
  return last === column ? {} : { flex: "none", maxWidth: px(geometry.width(column, last) - 16) };
}
