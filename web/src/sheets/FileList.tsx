import { isScript, type SheetFile } from "../state/file";
import { removeFile } from "../state/intake";
import { group, openFile, view, yours } from "../state/place";
import { type Result, results, standings } from "../state/results";
import { Sign } from "./Sign";
import { useReveal } from "./useReveal";
import "./FileList.css";

/** The current group's files: its sheets, and then its scripts. */
export function FileList() {
  const { sheets, scripts, sheet, script } = group.value;
  const shown = { check: sheet.value, scripts: script.value, standings: undefined }[view.value];
  // The items grow as their tallies come in.
  const list = useReveal<HTMLUListElement>(".is-shown", [shown?.name, results.value.size, !standings.value].join());
  return (
    <ul ref={list} class="file-list" aria-label={group.value.title}>
      {[...sheets.value, ...scripts.value].map((file) => (
        <Item key={file.name} file={file} isShown={file === shown} />
      ))}
    </ul>
  );
}

function Item({ file, isShown }: { file: SheetFile; isShown: boolean }) {
  const result = results.value.get(file.name);
  const isHouse = isScript(file) && group.value.house.value === file.name;
  return (
    <li class={isShown ? "is-shown" : undefined}>
      <button
        type="button"
        class="file"
        aria-current={isShown}
        title={file.name}
        onClick={() => {
          openFile(file.name);
        }}
      >
        <span class="file-name">{isHouse && group.value !== yours ? "House rules" : file.name}</span>
        {result && <Tally result={result} />}
      </button>
      {group.value === yours && (
        <button
          type="button"
          class="file-remove"
          aria-label={`Remove ${file.name}`}
          onClick={({ currentTarget }) => {
            // The keyboard's place should not go with the button.
            const item = currentTarget.parentElement;
            (item?.nextElementSibling ?? item?.previousElementSibling)?.querySelector("button")?.focus();
            removeFile(file);
          }}
        >
          ×
        </button>
      )}
    </li>
  );
}

function Tally({ result: { counts, isWhole } }: { result: Result }) {
  const count = counts.errors || counts.warnings;
  if (count === 0) return isWhole ? <Sign kind="good" /> : null;
  return (
    <span class="file-tally">
      {count.toLocaleString("en")}
      <Sign kind={counts.errors > 0 ? "error" : "warning"} />
    </span>
  );
}
