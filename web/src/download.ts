import { alone } from "./engine/Engine";
import type { SheetFile } from "./state/file";

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

/** Downloads a file as it now is, in the encoding that it came in. */
export async function downloadFile(file: SheetFile): Promise<void> {
  const bytes = await alone([file], (engine) => engine.download(file.name));
  if (bytes) download(downloadName(file.name), bytes);
}

/** A pasted sheet has no extension. */
export function downloadName(name: string): string {
  return name.includes(".") ? name : `${name}.txt`;
}
