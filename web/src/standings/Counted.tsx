import { counted } from "../sheets/wording";
import { workspace } from "../state/place";

/** The sheets that the standings count, each of which can be left out. */
export function Counted({ files }: { files: string[] }) {
  const own = workspace.value;
  const sheets = own.sheets.value.filter(({ name, isLeftOut }) => isLeftOut || files.includes(name));
  const leftOut = sheets.filter(({ isLeftOut }) => isLeftOut).length;
  if (sheets.length < 2 && leftOut === 0) return null;
  return (
    <details class="rules panel">
      <summary>
        <h2>
          {counted(sheets.length - leftOut, "sheet")} counted{leftOut > 0 && `, ${String(leftOut)} left out`}
        </h2>
      </summary>
      <div>
        {sheets.map(({ name, isLeftOut }) => (
          <label key={name} class="tick rules-wide">
            <input
              type="checkbox"
              checked={!isLeftOut}
              onChange={() => {
                own.update(`${isLeftOut ? "count" : "leave out"} ${name}`, name, { isLeftOut: !isLeftOut });
              }}
            />
            <span class="spread">{name}</span>
          </label>
        ))}
      </div>
    </details>
  );
}
