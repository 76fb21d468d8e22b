import { gravest } from "../state/audit";
import type { SheetFile } from "../state/file";
import { removeFile } from "../state/intake";
import { openFile, view, workspace, yours } from "../state/place";
import { type Result, results } from "../state/results";
import { Sign } from "./Sign";
import { useReveal } from "./useReveal";
import "./FileList.css";

/** The current workspace's files: its sheets, and then its scripts. */
export function FileList() {
  const { sheets, scripts, sheet, script } = workspace.value;
  const shown = { check: sheet.value, scripts: script.value, standings: undefined, start: undefined }[view.value];
  // The items grow as their tallies come in.
  const list = useReveal<HTMLUListElement>(
    ".is-shown",
    [shown?.name, ...[...results.value.values()].map(({ counts, isWhole }) => [gravest(counts), isWhole])].join(),
  );
  return (
    <ul ref={list} class="file-list" aria-label={workspace.value.title}>
      {[...sheets.value, ...scripts.value].map((file) => (
        <Item key={file.name} file={file} isShown={file === shown} />
      ))}
    </ul>
  );
}

function Item({ file, isShown }: { file: SheetFile; isShown: boolean }) {
  const result = results.value.get(file.name);
  const tag = file.isLeftOut ? "left out" : workspace.value.house.value === file.name && "house rules";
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
        <span class="file-name">{file.name}</span>
        {tag && <span class="file-tag">{tag}</span>}
        {result && !file.isLeftOut && <Tally result={result} />}
      </button>
      {workspace.value === yours && (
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
  const kind = gravest(counts);
  if (!kind) return isWhole ? <Sign kind="good" /> : null;
  return (
    <span class="file-tally">
      {counts[kind].toLocaleString("en")}
      <Sign kind={kind} />
    </span>
  );
}
