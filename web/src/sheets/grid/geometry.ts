// Where the rows and columns of a grid lie, in pixels.

import type { ShownColumn, ShownTab } from "../../engine/protocol";

export const ROW_HEIGHT = 30;
export const HEAD_HEIGHT = 54;

/** Browsers cut off an element at 17 million pixels or so. A taller sheet scrolls faster than its scroll bar. */
const MOST_HEIGHT = 8_000_000;
const CHARACTER = 9;
const SPARE_ROWS = 12;
const SPARE_COLUMNS = 2;

export interface Viewport {
  top: number;
  left: number;
  width: number;
  height: number;
}

export interface Position {
  row: number;
  column: number;
}

export class Geometry {
  /** The width of the row numbers. */
  readonly gutter: number;
  readonly bodyHeight: number;
  /** The column of names, which stays in view as the others scroll. */
  readonly pinned: number | undefined;
  /** The left edge of each column, and the right edge of the last. */
  private readonly edges = [0];

  /** `screen` is the width that there is for the grid. */
  constructor(
    private readonly tab: ShownTab,
    private readonly screen = Infinity,
  ) {
    const columns = tab.tables[0]?.columns ?? [];
    const names = columns.flatMap(({ role }, index) => (role?.value === "bowler" ? index : []));
    // Where teams stand side by side, no one column names a row.
    this.pinned = names.length > 1 ? undefined : (names[0] ?? firstWith(columns, ["first-name", "last-name", "team"]));
    this.gutter = 22 + CHARACTER * Math.max(2, String(tab.height).length);
    this.bodyHeight = Math.min(tab.height * ROW_HEIGHT, MOST_HEIGHT);
    for (let column = 0; column < tab.width; column++) {
      const label = columns[column]?.role?.label ?? "";
      // A header is bold, and may have a finding's sign beside it.
      const header = columns[column]?.header ?? "";
      const wanted = Math.max(
        (tab.widths[column] ?? 0) * CHARACTER + 22,
        label.length * 7 + 36,
        header.length * CHARACTER + 42,
      );
      this.edges.push(
        this.left(column) +
          clamp(wanted, 72, Math.min(340, column === this.pinned ? Math.max(72, screen * 0.38) : Infinity)),
      );
    }
  }

  left(column: number): number {
    return this.edges[column] ?? 0;
  }

  width(first: number, last = first): number {
    return this.left(last + 1) - this.left(first);
  }

  /** The width of the last column, which holds these results, or 0 if all are empty. */
  resultWidth(results: string[]): number {
    const longest = Math.max(0, ...results.map(({ length }) => length));
    return longest && clamp(longest * CHARACTER + 20, 76, 340);
  }

  /** On a narrow screen, the results would leave no room for the cells if they stayed in view. */
  keepsInView(resultWidth: number): boolean {
    return resultWidth * 5 <= this.screen;
  }

  /** The indices of the rows and columns to draw: those in view, and a few to spare. */
  drawn(view: Viewport): { rows: number[]; columns: number[] } {
    const { first, last } = this.rowsIn(view);
    const from = this.edges.findLastIndex((edge) => edge <= Math.max(0, view.left));
    const to = this.edges.findLastIndex((edge) => edge <= view.left + view.width);
    const columns = indices(from - SPARE_COLUMNS, to + SPARE_COLUMNS, this.tab.width);
    if (this.pinned !== undefined && this.pinned < (columns[0] ?? 0)) columns.unshift(this.pinned);
    return { rows: indices(first - SPARE_ROWS, last + SPARE_ROWS, this.tab.height), columns };
  }

  /** How wide a drawn column is, and how much stands undrawn before it. */
  place(column: number, drawn: number[]): { width: string; marginLeft: string } {
    const before = drawn[drawn.indexOf(column) - 1] ?? -1;
    return { width: px(this.width(column)), marginLeft: px(this.left(column) - this.left(before + 1)) };
  }

  rowsIn(view: Viewport): { first: number; last: number } {
    const top = view.top * this.speed(view);
    return { first: Math.floor(top / ROW_HEIGHT), last: Math.floor((top + room(view) - 1) / ROW_HEIGHT) };
  }

  top(row: number, view: Viewport): number {
    return Math.round(row * ROW_HEIGHT - view.top * (this.speed(view) - 1));
  }

  /** Where to scroll to show a cell, with as little movement as will do, or else with its row in the middle. */
  reveal({ row, column }: Position, view: Viewport, how: "nearest" | "middle"): { top: number; left: number } {
    const speed = this.speed(view);
    const [now, start] = [view.top * speed, row * ROW_HEIGHT];
    const nearest = clamp(now, start + ROW_HEIGHT - room(view), start);
    const top = how === "middle" && nearest !== now ? start - room(view) / 2 : nearest;
    const covered = this.pinned !== undefined && this.pinned < column ? this.width(this.pinned) : 0;
    const left = clamp(view.left, this.left(column + 1) + this.gutter - view.width, this.left(column) - covered);
    return { top: top / speed, left };
  }

  private speed(view: Viewport): number {
    const height = this.tab.height * ROW_HEIGHT;
    return height <= MOST_HEIGHT ? 1 : (height - room(view)) / (MOST_HEIGHT - room(view));
  }
}

/** The first column that has the best of these roles. */
function firstWith(columns: ShownColumn[], roles: string[]): number | undefined {
  return roles.map((wanted) => columns.findIndex(({ role }) => role?.value === wanted)).find((index) => index >= 0);
}

function room(view: Viewport): number {
  return view.height - HEAD_HEIGHT;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

function indices(first: number, last: number, count: number): number[] {
  const start = Math.max(0, first);
  return Array.from({ length: Math.min(last + 1, count) - start }, (_, offset) => start + offset);
}

export function px(length: number): string {
  return `${String(length)}px`;
}
