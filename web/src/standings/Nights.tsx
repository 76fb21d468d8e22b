import { Button } from "../Button";
import type { ShownNight } from "../engine/protocol";
import { counted } from "../sheets/wording";
import { isUpToDate } from "../state/pipeline";
import { workspace } from "../state/place";
import "./Nights.css";

/** The nights in the order in which they are counted. Those with no week or date of their own can be moved. */
export function Nights({ nights }: { nights: ShownNight[] }) {
  if (nights.length < 2) return null;
  const canMove = (from: number, to: number) => {
    const [one, other] = [nights[from], nights[to]];
    return (
      one !== undefined &&
      other !== undefined &&
      !(one.is_fixed && other.is_fixed) &&
      !isShared(one) &&
      !isShared(other)
    );
  };
  // A sheet moves as a whole.
  const isShared = (night: ShownNight) =>
    nights.some(
      (other) =>
        other !== night && other.sheets.some((sheet) => night.sheets.some((own) => nameOf(own) === nameOf(sheet))),
    );
  const mover = (from: number, to: number) => () => {
    const sheets = nights
      .toSpliced(from, 1)
      .toSpliced(to, 0, ...nights.slice(from, from + 1))
      .flatMap((night) => night.sheets);
    // Until the last move has been counted, the list on show is not the one in force.
    if (isUpToDate.value)
      workspace.value.change("change the order of the nights", { put: [{ kind: "order", sheets }] });
  };
  const hasLoose = nights.some((night) => !night.is_fixed);
  return (
    <details class="rules panel">
      <summary>
        <h2>{counted(nights.length, "night")}, in order</h2>
      </summary>
      <ol class="nights" aria-label="Nights">
        {nights.map((night, index) => {
          const name = night.sheets.map(nameOf).join(", ");
          return (
            <li key={`${name}/${night.is_fixed ? String(index) : ""}`}>
              <span class="spread">
                Week {night.week}
                {night.date !== null && `, ${night.date}`} <small class="soft">{name}</small>
              </span>
              {!night.is_fixed && (
                <>
                  <Button
                    label="↑"
                    aria-label={`Move ${name} earlier`}
                    disabled={!canMove(index, index - 1)}
                    onClick={mover(index, index - 1)}
                  />
                  <Button
                    label="↓"
                    aria-label={`Move ${name} later`}
                    disabled={!canMove(index, index + 1)}
                    onClick={mover(index, index + 1)}
                  />
                </>
              )}
            </li>
          );
        })}
      </ol>
      <p class="nights-note soft">
        {hasLoose
          ? "A night that has no week or date goes by its file's name, until you move it."
          : "Each night goes by its week or date. To move one, change that in its sheet."}
      </p>
    </details>
  );
}

function nameOf({ file, worksheet }: ShownNight["sheets"][number]): string {
  return worksheet === null ? file : `${worksheet} in ${file}`;
}
