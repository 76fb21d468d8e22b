import { type ShownRow, ROWS_IN_BLOCK, type ShownTab, type ShownTable } from "../../engine/protocol";

const parsed = new WeakMap<ShownTab, ShownRow[][]>();

export function rowAt(tab: ShownTab, index: number): ShownRow | undefined {
  const blocks = parsed.get(tab) ?? [];
  parsed.set(tab, blocks);
  const block = Math.floor(index / ROWS_IN_BLOCK);
  const rows = (blocks[block] ??= JSON.parse(tab.blocks[block] ?? "[]") as ShownRow[]);
  return rows[index % ROWS_IN_BLOCK];
}

export function tableAt(tab: ShownTab, row: number): ShownTable | undefined {
  return tab.tables.findLast((table) => table.row <= row) ?? tab.tables[0];
}

const FIGURE = /^\D?[\d.,]+$/;
const SAMPLE_ROWS = 40;

/** For each column, whether a fair share of its first cells are figures, which stand to the right. */
export function figureColumns(tab: ShownTab): boolean[] {
  const rows = Array.from({ length: Math.min(tab.height, SAMPLE_ROWS) }, (_, index) => rowAt(tab, index));
  return Array.from({ length: tab.width }, (_, column) => {
    const cells = rows.map((row) => row?.cells[column] ?? "").filter((cell) => cell !== "");
    return cells.filter((cell) => FIGURE.test(cell)).length * 3 > cells.length;
  });
}
