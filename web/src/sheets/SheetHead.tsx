import { Button } from "../Button";
import { downloadFile } from "../download";
import type { SheetFile } from "../state/file";

interface Props {
  file: SheetFile;
  hasText: boolean;
  /** Null unless the file can be seen both ways. */
  asText: boolean | null;
  onSwitch: (asText: boolean) => void;
}

export function SheetHead({ file, hasText, asText, onSwitch }: Props) {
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
              {isText ? "Text" : "Grid"}
            </button>
          ))}
        </div>
      )}
      {hasText && (
        <Button label="Download" kind={file.isEdited ? "primary" : undefined} onClick={() => downloadFile(file)} />
      )}
    </div>
  );
}
