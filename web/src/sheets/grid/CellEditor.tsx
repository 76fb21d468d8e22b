import { useLayoutEffect, useRef } from "preact/hooks";

/** How the editing of a cell ends: where the keyboard goes next, or with nothing changed. */
export type Ending = "stay" | "right" | "left" | "elsewhere" | "cancel";

interface Props {
  start: string;
  /** Whether typing replaces the text, and does not add to it. */
  isSelected: boolean;
  onEnd: (text: string, ending: Ending) => void;
}

/** The field in which one cell is changed. However it goes away, what was typed is taken, except on Escape. */
export function CellEditor({ start, isSelected, onEnd }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const latest = useRef<Props["onEnd"] | null>(null);
  const hasEnded = useRef(false);
  latest.current = onEnd;

  const end = (input: HTMLInputElement, ending: Ending) => {
    if (hasEnded.current) return;
    hasEnded.current = true;
    // A field drops line ends, so an untouched text may differ from the cell's.
    const isUntouched = isSelected && input.value === start.replace(/\n/g, "");
    latest.current?.(isUntouched ? start : input.value, ending);
  };
  useLayoutEffect(() => {
    const input = field.current;
    if (!input) return;
    input.value = start;
    input.focus({ preventScroll: true });
    input.setSelectionRange(isSelected ? 0 : start.length, start.length);
    return () => {
      end(input, "elsewhere");
    };
  }, []);

  return (
    <input
      ref={field}
      class="cell-editor"
      aria-label="Cell"
      enterkeyhint="done"
      autocapitalize="off"
      data-own-undo
      onBlur={({ currentTarget }) => {
        // The window may only have lost the focus, while the user looks something up.
        if (document.hasFocus()) end(currentTarget, "elsewhere");
      }}
      onKeyDown={(event) => {
        const endings: Partial<Record<string, Ending>> = {
          Enter: "stay",
          Escape: "cancel",
          Tab: event.shiftKey ? "left" : "right",
        };
        const ending = event.isComposing ? undefined : endings[event.key];
        if (!ending) return;
        event.preventDefault();
        end(event.currentTarget, ending);
      }}
    />
  );
}
