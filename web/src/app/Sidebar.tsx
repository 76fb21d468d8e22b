import { useRef } from "preact/hooks";
import { FileList } from "../sheets/FileList";
import { examples } from "../state/examples";
import type { Group } from "../state/group";
import { addFiles, addText } from "../state/intake";
import { group, openGroup, yours } from "../state/place";
import "./Sidebar.css";

export function Sidebar() {
  const hasOwn = yours.files.value.length > 0;
  const groups = hasOwn || group.value === yours ? [yours, ...examples] : examples;
  return (
    <aside class="sidebar" aria-label="Files">
      <Intake />
      <div class="groups">
        {groups.map((each) => (
          <GroupItem key={each.id} item={each} />
        ))}
      </div>
    </aside>
  );
}

function Intake() {
  const picker = useRef<HTMLInputElement>(null);
  const onPick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    void addFiles([...(input.files ?? [])]);
    // Or the same file could not be picked again once it was corrected.
    input.value = "";
  };
  return (
    <div class="intake">
      <p>
        <strong>Drop your sheets</strong>
        <span>Excel, CSV or text</span>
      </p>
      <button type="button" class="button primary" onClick={() => picker.current?.click()}>
        Choose files
      </button>
      <button
        type="button"
        class="link"
        onClick={() => {
          addText("");
        }}
      >
        Type or paste
      </button>
      <input ref={picker} type="file" multiple hidden onChange={onPick} />
    </div>
  );
}

function GroupItem({ item }: { item: Group }) {
  const isOpen = item === group.value;
  return (
    <>
      {item === examples[0] && <h2>Examples</h2>}
      <button
        type="button"
        class="group"
        aria-expanded={isOpen}
        onClick={() => {
          openGroup(item);
        }}
      >
        {item.title}
      </button>
      {isOpen && <FileList />}
    </>
  );
}
