import { type Row, ROWS_IN_BLOCK, type Tab, type Table } from "../../engine/protocol";

const parsed = new WeakMap<Tab, Row[][]>();

export function rowAt(tab: Tab, index: number): Row | undefined {
  const blocks = parsed.get(tab) ?? [];
  parsed.set(tab, blocks);
  const block = Math.floor(index / ROWS_IN_BLOCK);
  const rows = (blocks[block] ??= JSON.parse(tab.blocks[block] ?? "[]") as Row[]);
  return rows[index % ROWS_IN_BLOCK];
}

export function tableAt(tab: Tab, row: number): Table | undefined {
  return tab.tables.findLast((table) => table.row <= row) ?? tab.tables[0];
}
