import { useEffect, useState } from "preact/hooks";
import { addFiles, addText } from "../state/intake";
import "./DropZone.css";

/** Takes files that are dropped or pasted anywhere, and text that is pasted outside a field. */
export function DropZone() {
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    // Captured, so that an editor does not take a dropped file's text as typing.
    const options = { capture: true, signal: listening.signal };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      const hasLeft = event.type === "dragleave" && event.relatedTarget === null;
      setOver(event.type !== "drop" && !hasLeft);
      if (event.type === "drop") void addFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, options);
    addEventListener("paste", onPaste, options);
    return () => {
      listening.abort();
    };
  }, []);

  return (
    <div class="drop-zone" hidden={!isOver}>
      Drop to check
    </div>
  );
}

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  if (!clipboardData || (target instanceof Element && target.closest("input, textarea, [contenteditable]"))) return;
  event.preventDefault();
  const text = clipboardData.getData("text/plain");
  const files = [...clipboardData.files];
  // Cells copied from a spreadsheet come with a picture of themselves, and a copied file may come with its name.
  const hasFiles = files.some((file) => !file.type.startsWith("image/"));
  if (text.trim() !== "" && !hasFiles) addText(text.replace(/\r\n?/g, "\n"));
  else void addFiles(files);
}
