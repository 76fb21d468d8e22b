import type { ComponentChildren } from "preact";
import type { CellRun, ShownRow } from "../../engine/protocol";
import { Sign } from "../Sign";
import { unquoted } from "../wording";
import { type Geometry, type Position, px } from "./geometry";
import { covers, type Mark } from "./marks";

export const ACTIVE_CELL = "active-cell";

/** How many empty cells a long text may run on over, as a title does in a spreadsheet. */
const MOST_SPILL = 8;
const LONGEST_FIGURE = 16;

interface Props {
  row: ShownRow;
  index: number;
  top: number;
  columns: number[];
  width: number;
  geometry: Geometry;
  figures: boolean[];
  marks: Mark[];
  /** The cells in this row that the chosen finding speaks of. */
  cited: CellRun[];
  activeColumn: number | null;
  hasResults: boolean;
  textAt: (position: Position) => string;
  /** The cell of this row that is being changed. */
  editor: { column: number; field: ComponentChildren } | null;
  onChoose: (column: number, clicks: number) => void;
}

export function GridRow(props: Props) {
  const { row, index, top, columns, marks, activeColumn, hasResults } = props;
  const worst = marks[0]?.finding.kind;
  return (
    <div
      role="row"
      class={row.is_header ? "grid-row is-header" : "grid-row"}
      aria-rowindex={index + 2}
      aria-selected={activeColumn !== null}
      style={{ top: px(top) }}
    >
      <div role="rowheader" class="grid-gutter" aria-colindex={1} data-kind={worst}>
        {row.line}
      </div>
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
  const { index, column, columns, geometry, marks, cited, activeColumn, editor, textAt, onChoose } = props;
  const text = textAt({ row: index, column });
  const mark = marks.find(({ cells }) => covers(cells, column));
  const citation = cited.find((cells) => covers(cells, column));
  const label = (citation ?? mark?.cells)?.text ?? "";
  return (
    <div
      role="gridcell"
      id={column === activeColumn ? ACTIVE_CELL : undefined}
      class="grid-cell"
      aria-colindex={column + 2}
      aria-invalid={mark?.finding.kind === "error" || undefined}
      data-kind={mark?.finding.kind}
      data-cited={citation && ""}
      title={label === "" ? text : unquoted(label)}
      data-pinned={(column === geometry.pinned && props.row.cells.length > 1) || undefined}
      style={geometry.place(column, columns)}
      onClick={({ detail }) => {
        onChoose(column, detail);
      }}
    >
      {mark?.cells.first === column && <Sign kind={mark.finding.kind} />}
      {text !== "" && <span style={textStyle(props, text)}>{text}</span>}
      {editor?.column === column && editor.field}
    </div>
  );
}

function textStyle({ row, figures, column, width, geometry }: Props & { column: number }, text: string) {
  if (figures[column] && text.length <= LONGEST_FIGURE) return { marginLeft: "auto" };
  if (column === geometry.pinned && row.cells.length > 1) return {};
  let last = column;
  while (last + 1 < Math.min(width, column + MOST_SPILL) && !row.cells[last + 1]) last++;
  return last === column ? {} : { flex: "none", maxWidth: px(geometry.width(column, last) - 16) };
}
