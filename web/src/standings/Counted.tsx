import { counted } from "../sheets/wording";
import { group } from "../state/place";

/** The sheets that the standings count, each of which can be left out. */
export function Counted({ files }: { files: string[] }) {
  const { sheets, leftOut } = group.value;
  const names = sheets.value.map(({ name }) => name).filter((name) => [...files, ...leftOut.value].includes(name));
  if (names.length < 2 && leftOut.value.length === 0) return null;
  const toggle = (name: string, isCounted: boolean) => {
    leftOut.value = isCounted ? leftOut.value.filter((other) => other !== name) : [...leftOut.value, name];
  };
  return (
    <details class="rules panel">
      <summary>
        <h2>{counted(files.length, "sheet")} counted</h2>
      </summary>
      <div>
        {names.map((name) => (
          <label key={name} class="tick rules-sheet">
            <input
              type="checkbox"
              checked={!leftOut.value.includes(name)}
              onChange={(event) => {
                toggle(name, event.currentTarget.checked);
              }}
            />
            <span class="spread">{name}</span>
          </label>
        ))}
      </div>
    </details>
  );
}
