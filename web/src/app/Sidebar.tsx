import { useRef } from "preact/hooks";
import { Button } from "../Button";
import { reveal } from "../reveal";
import { FileList } from "../sheets/FileList";
import { examples } from "../state/examples";
import { addFiles, addText, opening } from "../state/intake";
import { openWorkspace, view, workspace, yours } from "../state/place";
import type { Workspace } from "../state/Workspace";
import { PURPOSE } from "./Header";
import "./Sidebar.css";

export function Sidebar() {
  const hasOwn = yours.files.value.length > 0;
  const shown = hasOwn || workspace.value === yours ? [yours, ...examples] : examples;
  return (
    <aside class="sidebar" aria-label="Files">
      <p class="purpose">{PURPOSE}.</p>
      <Intake />
      <div class="workspaces">
        {shown.map((each) => (
          <WorkspaceItem key={each.id} item={each} />
        ))}
      </div>
    </aside>
  );
}

function Intake() {
  const picker = useRef<HTMLInputElement>(null);
  const onPick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    addFiles([...(input.files ?? [])]);
    // Or the same file could not be picked again once it was corrected.
    input.value = "";
  };
  return (
    <div class="intake" aria-busy={opening.value > 0}>
      <p>
        <strong>Drop your sheets</strong>
        <span>Excel, CSV or text</span>
      </p>
      <Button label="Choose files" kind="primary" onClick={() => picker.current?.click()} />
      <Button
        label="Type or paste"
        kind="link"
        onClick={() => {
          addText("");
          reveal(".sheet");
        }}
      />
      <Button
        label="Start a league"
        kind="link"
        onClick={() => {
          view.value = "start";
          reveal(".start h2");
        }}
      />
      <input ref={picker} type="file" multiple hidden onChange={onPick} />
    </div>
  );
}

function WorkspaceItem({ item }: { item: Workspace }) {
  const isOpen = item === workspace.value;
  return (
    <>
      {item === examples[0] && <h2>Examples</h2>}
      <button
        type="button"
        class="workspace"
        aria-expanded={isOpen}
        onClick={() => {
          openWorkspace(item);
        }}
      >
        {item.title}
      </button>
      {isOpen && <FileList />}
    </>
  );
}
