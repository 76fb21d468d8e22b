import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { addFiles, addText } from "../state/intake";
import "./DropZone.css";

const isOver = signal(false);

/** Takes files that are dropped or pasted anywhere, and text that is pasted outside a field. */
export function DropZone() {
  useEffect(() => {
    takeDrops(document);
    document.addEventListener("paste", onPaste, { capture: true });
  }, []);
  return (
    <div class="drop-zone" hidden={!isOver.value}>
      Drop to check
    </div>
  );
}

/** A frame has a document of its own, whose events the page does not get. */
export function takeDrops(target: Document): void {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const hasLeft = event.type === "dragleave" && event.relatedTarget === null && target === document;
    isOver.value = event.type !== "drop" && !hasLeft;
    if (event.type === "drop") addFiles([...event.dataTransfer.files]);
  };
  // Captured, so that an editor does not take a dropped file's text as typing.
  for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
    target.addEventListener(type, onDrag, { capture: true });
  }
}

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  if (!clipboardData || (target instanceof Element && target.closest("input, textarea, [contenteditable]"))) return;
  const text = clipboardData.getData("text/plain");
  const files = [...clipboardData.files];
  // Cells copied from a spreadsheet come with a picture of themselves, and a copied file may come with its name.
  const isText = text.trim() !== "" && files.every((file) => file.type.startsWith("image/"));
  // A grid with a chosen cell takes text itself.
  if (isText && document.activeElement?.matches("[aria-activedescendant]")) return;
  event.preventDefault();
  if (isText) addText(text.replace(/\r\n?/g, "\n"));
  else addFiles(files);
}
