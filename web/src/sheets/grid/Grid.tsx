import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { ShownColumn, Finding, ShownTab, ShownTable } from "../../engine/protocol";
import { CellEditor, type Ending } from "./CellEditor";
import { clamp, Geometry, HEAD_HEIGHT, type Position, px, ROW_HEIGHT } from "./geometry";
import { ACTIVE_CELL, GridRow } from "./GridRow";
import { moved } from "./keys";
import { covers, marksByRow } from "./marks";
import { RoleMenu } from "./RoleMenu";
import { figureColumns, rowAt, tableAt } from "./rows";
import { useEditing } from "./useEditing";
import { useViewport, viewportOf } from "./useViewport";
import "./Grid.css";

interface Props {
  label: string;
  tab: ShownTab;
  tabIndex: number;
  findings: readonly Finding[];
  chosen: Finding | null;
  /** Brought into view whenever it is a new object. */
  active: Position | null;
  /** `finding` is the one that marks the cell, if any does. */
  onMove: (position: Position, finding: Finding | null) => void;
  textAt: (position: Position) => string;
  /** Undefined where cells cannot be changed. */
  onCell: ((position: Position, text: string) => void) | undefined;
  onAttend: (column: ShownColumn | null) => void;
  onRole: (table: ShownTable, column: number, role: string) => void;
}

/** A CSV or a worksheet, of which only the cells in view are drawn. */
export function Grid(props: Props) {
  const { label, tab, tabIndex, findings, chosen, active, textAt, onCell, onMove, onAttend, onRole } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewport(scroller);
  const geometry = useMemo(() => new Geometry(tab, view.width), [tab, view.width]);
  const figures = useMemo(() => figureColumns(tab), [tab]);
  const marks = useMemo(() => marksByRow(findings, tabIndex), [findings, tabIndex]);

  const { rows, columns } = geometry.drawn(view);
  const { first, last } = geometry.rowsIn(view);
  const isActiveInView = active !== null && first <= active.row && active.row <= last;
  const table = tableAt(tab, isActiveInView ? active.row : first);
  const resultWidth = geometry.resultWidth(rows.map((index) => rowAt(tab, index)?.result ?? ""));
  const hasResults = resultWidth > 0;
  const keepsResults = geometry.keepsInView(resultWidth);

  // The active cell also stays in view when its working opens below, and takes some of the room.
  const drawn = useRef({ active: null as Position | null, isActiveInView, height: 0 });
  useLayoutEffect(() => {
    const [element, before] = [scroller.current, drawn.current];
    drawn.current = { active, isActiveInView, height: view.height };
    const isSqueezed = before.isActiveInView && view.height < before.height;
    if (!element || !active || (active === before.active && !isSqueezed)) return;
    const clear = { ...viewportOf(element), width: element.clientWidth - (keepsResults ? resultWidth : 0) };
    element.scrollTo(geometry.reveal(active, clear, document.activeElement === element ? "nearest" : "middle"));
  });

  const moveTo = (position: Position) => {
    onMove(position, marks.get(position.row)?.find(({ cells }) => covers(cells, position.column))?.finding ?? null);
  };
  const { editing, begin, onKey, stop } = useEditing({ grid: scroller.current, active, textAt, onCell });
  const onEnd = (position: Position, text: string, ending: Ending) => {
    stop();
    if (ending !== "cancel") onCell?.(position, text);
    if (ending !== "elsewhere") scroller.current?.focus({ preventScroll: true });
    const step = ending === "right" ? 1 : ending === "left" ? -1 : 0;
    if (step !== 0) moveTo({ ...position, column: clamp(position.column + step, 0, tab.width - 1) });
  };
  const editor = editing && {
    ...editing.position,
    field: (
      <CellEditor
        {...editing}
        onEnd={(text, ending) => {
          onEnd(editing.position, text, ending);
        }}
      />
    ),
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    if (onKey(event)) event.preventDefault();
    const start = { row: first, column: 0 };
    const next = moved(event, active ?? start, tab, Math.max(1, last - first - 1));
    if (!next) return;
    event.preventDefault();
    moveTo(!active && event.key.startsWith("Arrow") ? start : next);
  };

  return (
    <div
      ref={scroller}
      role="grid"
      class={keepsResults ? "grid keeps-results" : "grid"}
      tabIndex={0}
      aria-label={label}
      aria-readonly={!onCell}
      aria-rowcount={tab.height + 1}
      aria-colcount={tab.width + (hasResults ? 2 : 1)}
      aria-activedescendant={isActiveInView ? ACTIVE_CELL : undefined}
      style={{
        "--row": px(ROW_HEIGHT),
        "--head": px(HEAD_HEIGHT),
        "--gutter": px(geometry.gutter),
        "--result": px(resultWidth),
        "--width": px(geometry.gutter + geometry.left(tab.width) + resultWidth),
      }}
      onKeyDown={onKeyDown}
    >
      <div role="row" class="grid-head" aria-rowindex={1}>
        <div role="columnheader" class="grid-gutter" aria-colindex={1} aria-label="Row" />
        {columns.map((index) => {
          const column = table?.columns[index];
          return (
            <div
              key={index}
              role="columnheader"
              aria-colindex={index + 2}
              data-pinned={index === geometry.pinned || undefined}
              style={geometry.place(index, columns)}
            >
              <span aria-hidden>{column?.letters}</span>
              {table && column && (
                <RoleMenu
                  column={column}
                  onAttend={onAttend}
                  onChange={(role) => {
                    onRole(table, index, role);
                  }}
                />
              )}
            </div>
          );
        })}
        {hasResults && (
          <div role="columnheader" class="grid-result" aria-colindex={tab.width + 2}>
            Comes to
          </div>
        )}
      </div>
      <div role="rowgroup" class="grid-body" style={{ height: px(geometry.bodyHeight) }}>
        {rows.map((index) => {
          const row = rowAt(tab, index);
          return (
            row && (
              <GridRow
                key={index}
                {...{ row, index, columns, geometry, figures, hasResults, textAt }}
                editor={editor?.row === index ? editor : null}
                top={geometry.top(index, view)}
                width={tab.width}
                marks={marks.get(index) ?? []}
                cited={chosen?.cells.filter((cells) => cells.tab === tabIndex && cells.row === index) ?? []}
                activeColumn={active?.row === index ? active.column : null}
                onChoose={(column, clicks) => {
                  // The first click of two may have moved the grid, so the second opens the cell that the first chose.
                  const isAgain = clicks > 1 || (active?.row === index && active.column === column);
                  if (!isAgain) moveTo({ row: index, column });
                  else if (!editing) begin();
                }}
              />
            )
          );
        })}
      </div>
    </div>
  );
}
