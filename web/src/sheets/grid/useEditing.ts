import { useLayoutEffect, useState } from "preact/hooks";
import { addText } from "../../state/intake";
import { tell } from "../../state/notices";
import type { Position } from "./geometry";

export interface Editing {
  position: Position;
  start: string;
  isSelected: boolean;
}

interface Cells {
  grid: HTMLElement | null;
  active: Position | null;
  textAt: (position: Position) => string;
  /** Undefined where cells cannot be changed. */
  onCell: ((position: Position, text: string) => void) | undefined;
}

/** Starts the editing of the active cell as a spreadsheet does: by typing, by pasting, or with Enter or F2. */
export function useEditing({ grid, active, textAt, onCell }: Cells) {
  const [editing, setEditing] = useState<Editing | null>(null);

  /** With no text, the cell's own is offered. */
  const begin = (text?: string) => {
    if (!active) return;
    if (!onCell) tell("Correct a workbook in your spreadsheet program, and drop it here again.");
    else setEditing({ position: active, start: text ?? textAt(active), isSelected: text === undefined });
  };

  /** True if the key was one of these. */
  const onKey = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean => {
    // AltGr, which some keyboards need for ordinary signs, arrives as Ctrl with Alt.
    const isTyped = /^.$/u.test(key) && !metaKey && (!ctrlKey || altKey);
    if (!active || !(isTyped || ["Enter", "F2", "Backspace", "Delete"].includes(key))) return false;
    if (key === "Delete" && onCell) onCell(active, "");
    else begin(isTyped ? key : key === "Backspace" ? "" : undefined);
    return true;
  };

  // A browser sends a paste to the selection or to the body, and not to what has the focus.
  useLayoutEffect(() => {
    const onPaste = (event: ClipboardEvent) => {
      if (event.defaultPrevented || document.activeElement !== grid || !active) return;
      event.preventDefault();
      const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
      const run = () => {
        addText(text);
      };
      if (!/[\t\n]/.test(text.trim())) begin(text.trim());
      else tell("That is several cells, and a cell takes only one.", { label: "Paste as a new sheet", run });
    };
    document.addEventListener("paste", onPaste);
    return () => {
      document.removeEventListener("paste", onPaste);
    };
  });

  const stop = () => {
    setEditing(null);
  };
  return { editing, begin, onKey, stop };
}
