import { useEffect } from "preact/hooks";
import { Button } from "../Button";
import { tell } from "../state/notices";
import { workspace } from "../state/place";

/** Undo and redo, by button and by key, for every change to the workspace. */
export function Undo() {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => {
      removeEventListener("keydown", onKeyDown);
    };
  }, []);
  const { toUndo, toRedo } = workspace.value.history;
  return (
    <div class="undo" role="group" aria-label="History">
      <Button
        label="Undo"
        disabled={!toUndo.value}
        title={toUndo.value && `Undo: ${toUndo.value.label}`}
        onClick={() => {
          move("undo");
        }}
      />
      <Button
        label="Redo"
        disabled={!toRedo.value}
        title={toRedo.value && `Redo: ${toRedo.value.label}`}
        onClick={() => {
          move("redo");
        }}
      />
    </div>
  );
}

function move(direction: "undo" | "redo"): void {
  const step = workspace.value.move(direction);
  // Typing is usually undone where it can be seen.
  const isSeen = step?.typedAt !== null && document.activeElement?.closest("input, [contenteditable]");
  if (step && !isSeen) tell(`${direction === "undo" ? "Undone" : "Redone"}: ${step.label}.`);
}

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // What is typed there is not part of the workspace yet.
  if (event.target instanceof Element && event.target.closest("[data-own-undo]")) return;
  event.preventDefault();
  move(key === "y" || event.shiftKey ? "redo" : "undo");
}
