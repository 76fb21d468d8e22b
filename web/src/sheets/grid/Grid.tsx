import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Column, Finding, Tab } from "../../engine/protocol";
import { Geometry, HEAD_HEIGHT, type Position, px, ROW_HEIGHT } from "./geometry";
import { ACTIVE_CELL, GridRow } from "./GridRow";
import { moved } from "./keys";
import { covers, marksByRow } from "./marks";
import { RoleMenu } from "./RoleMenu";
import { figureColumns, rowAt, tableAt } from "./rows";
import { useViewport, viewportOf } from "./useViewport";
import "./Grid.css";

interface Props {
  label: string;
  tab: Tab;
  tabIndex: number;
  findings: readonly Finding[];
  chosen: Finding | null;
  /** Brought into view whenever it is a new object. */
  active: Position | null;
  /** `finding` is the one that marks the cell, if any does. */
  onMove: (position: Position, finding: Finding | null) => void;
  /** The user wants to change the active cell. */
  onEdit: () => void;
  onAttend: (column: Column | null) => void;
  onRole: (column: number, header: string, role: string) => void;
}

/** A CSV or a worksheet, of which only the cells in view are drawn. */
export function Grid({ label, tab, tabIndex, findings, chosen, active, onMove, onEdit, onAttend, onRole }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewport(scroller);
  const geometry = useMemo(() => new Geometry(tab), [tab]);
  const figures = useMemo(() => figureColumns(tab), [tab]);
  const marks = useMemo(() => marksByRow(findings, tabIndex), [findings, tabIndex]);

  const { rows, columns } = geometry.drawn(view);
  const { first, last } = geometry.rowsIn(view);
  const isActiveInView = active !== null && first <= active.row && active.row <= last;
  const table = tableAt(tab, isActiveInView ? active.row : first);
  const resultWidth = geometry.resultWidth(
    rows.map((index) => rowAt(tab, index)?.result ?? ""),
    view,
  );
  const hasResults = resultWidth > 0;

  // The active cell also stays in view when its working opens below, and takes some of the room.
  const drawn = useRef({ active: null as Position | null, isActiveInView, height: 0 });
  useLayoutEffect(() => {
    const [element, before] = [scroller.current, drawn.current];
    drawn.current = { active, isActiveInView, height: view.height };
    const isSqueezed = before.isActiveInView && view.height < before.height;
    if (!element || !active || (active === before.active && !isSqueezed)) return;
    const clear = { ...viewportOf(element), width: element.clientWidth - resultWidth };
    element.scrollTo(geometry.reveal(active, clear, document.activeElement === element ? "nearest" : "middle"));
  });

  const moveTo = (position: Position) => {
    onMove(position, marks.get(position.row)?.find(({ cells }) => covers(cells, position.column))?.finding ?? null);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    if (event.key === "Enter" && active) {
      event.preventDefault();
      onEdit();
    }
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
      class="grid"
      tabIndex={0}
      aria-label={label}
      aria-readonly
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
        <div style={{ width: px(geometry.left(columns[0] ?? 0)) }} />
        {columns.map((index) => {
          const column = table?.columns[index];
          return (
            <div key={index} role="columnheader" aria-colindex={index + 2} style={{ width: px(geometry.width(index)) }}>
              <span aria-hidden>{column?.letters}</span>
              {column && (
                <RoleMenu
                  column={column}
                  onAttend={onAttend}
                  onChange={(role) => {
                    onRole(index, column.header, role);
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
      <div role="rowgroup" class="grid-body" onDblClick={onEdit} style={{ height: px(geometry.bodyHeight) }}>
        {rows.map((index) => {
          const row = rowAt(tab, index);
          return (
            row && (
              <GridRow
                key={index}
                {...{ row, index, columns, geometry, figures, hasResults }}
                top={geometry.top(index, view)}
                width={tab.width}
                marks={marks.get(index) ?? []}
                cited={chosen?.cells.filter((cells) => cells.tab === tabIndex && cells.row === index) ?? []}
                activeColumn={active?.row === index ? active.column : null}
                onChoose={(column) => {
                  moveTo({ row: index, column });
                }}
              />
            )
          );
        })}
      </div>
    </div>
  );
}
