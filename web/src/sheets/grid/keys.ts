import type { ShownTab } from "../../engine/protocol";
import { clamp, type Position } from "./geometry";

/** Where a key leads, as in a spreadsheet. Undefined for a key that is not the grid's. */
export function moved(
  event: KeyboardEvent,
  { row, column }: Position,
  tab: ShownTab,
  page: number,
): Position | undefined {
  if (event.altKey) return undefined;
  const isFar = event.ctrlKey || event.metaKey;
  const step = isFar ? Infinity : 1;
  const moves: Record<string, [down: number, right: number] | undefined> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    Home: [isFar ? -Infinity : 0, -Infinity],
    End: [isFar ? Infinity : 0, Infinity],
  };
  const move = moves[event.key];
  return move && { row: clamp(row + move[0], 0, tab.height - 1), column: clamp(column + move[1], 0, tab.width - 1) };
}
