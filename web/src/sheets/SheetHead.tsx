import { bytesOf } from "../state/desk";
import type { SheetFile } from "../state/file";
import { download } from "../download";

interface Props {
  file: SheetFile;
  hasText: boolean;
  /** Null unless the file can be seen both ways. */
  asText: boolean | null;
  onSwitch: (asText: boolean) => void;
}

export function SheetHead({ file, hasText, asText, onSwitch }: Props) {
  const save = async () => {
    const bytes = await bytesOf(file);
    if (bytes) download(file.name.includes(".") ? file.name : `${file.name}.txt`, bytes);
  };
  return (
    <div class="panel-head">
      <h2 class="spread">{file.name}</h2>
      {asText !== null && (
        <div class="switch" role="group" aria-label="Show as">
          {[false, true].map((isText) => (
            <button
              key={isText}
              type="button"
              aria-pressed={isText === asText}
              onClick={() => {
                onSwitch(isText);
              }}
            >
              {isText ? "Edit" : "Grid"}
            </button>
          ))}
        </div>
      )}
      {hasText && (
        <button type="button" class={file.isEdited ? "button primary" : "button"} onClick={() => void save()}>
          Download
        </button>
      )}
    </div>
  );
}
