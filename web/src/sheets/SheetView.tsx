import { Editor } from "../editor/Editor";
import { withFix } from "../editor/positions";
import type { Finding } from "../engine/protocol";
import { isSameContent, type SheetFile } from "../state/file";
import { tell } from "../state/notices";
import { group } from "../state/place";
import { results } from "../state/results";
import { FindingList } from "./FindingList";
import { Forms } from "./Forms";
import { rowAt } from "./grid/rows";
import { GridView } from "./GridView";
import { ReadingOptions } from "./ReadingOptions";
import { SheetHead } from "./SheetHead";
import { useReveal } from "./useReveal";
import { useSpot } from "./useSpot";
import { Verdict } from "./Verdict";
import { Workings } from "./Workings";

/** One sheet, beside its findings. */
export function SheetView({ file }: { file: SheetFile }) {
  const result = results.value.get(file.name);
  const { spot, chosen, move, choose } = useSpot(result);
  const findingsPanel = useReveal<HTMLElement>(".finding:has(> [aria-expanded=true])", spot.finding);

  const text = file.text ?? result?.reading.text ?? null;
  const isBlank = file.text === "";
  const tab = result?.reading.tabs[spot.tab];
  const showsGrid = tab !== undefined && (text === null || !spot.asText);
  const showsText = !showsGrid && text !== null && (result !== undefined || isBlank || spot.asText);
  const line = showsGrid ? spot.cell && rowAt(tab, spot.cell.row)?.line : spot.line;
  // The places of older findings are not those of the text.
  const isCurrent = result !== undefined && isSameContent(result.file, file);

  const fix = ({ fix: edits }: Finding) => {
    if (text === null || !edits || !isCurrent) return;
    group.value.edit(file.name, withFix(text, edits));
    // The button is about to go, and the keyboard's place should not go with it.
    findingsPanel.current?.focus();
  };

  return (
    <div class="check">
      <section ref={findingsPanel} class="check-findings panel" aria-label="What was found" tabIndex={-1}>
        {isBlank && <p class="verdict soft">Type or paste games, hands or a letter table, one to a line.</p>}
        {!isBlank && !result && <p class="verdict soft">Not checked yet</p>}
        {!isBlank && result && (
          <>
            <Verdict result={result} />
            <FindingList
              findings={result.findings}
              chosen={chosen}
              onChoose={choose}
              onFix={text === null ? undefined : fix}
            />
          </>
        )}
      </section>
      <div class="check-main">
        <section class="sheet panel" aria-label="Sheet">
          <SheetHead
            file={file}
            hasText={text !== null}
            asText={tab && text !== null ? spot.asText : null}
            onSwitch={(asText) => {
              move({ asText });
            }}
          />
          <ReadingOptions file={file} />
          {result && showsGrid && (
            <GridView
              result={result}
              chosen={chosen}
              tabIndex={spot.tab}
              active={spot.cell}
              onEdit={() => {
                if (text === null) tell("Correct a workbook in your spreadsheet program, and drop it here again.");
                else move({ asText: true, line: line ?? null });
              }}
              onTab={(index) => {
                move({ tab: index, cell: null, finding: null });
              }}
              onMove={(cell, finding) => {
                move({ cell, finding });
              }}
            />
          )}
          {showsText && (
            <Editor
              name={file.name}
              text={text}
              marks={isCurrent ? result : undefined}
              startLine={tab ? spot.line : null}
              target={spot.finding}
              onChange={(typed) => {
                group.value.edit(file.name, typed);
                // Text that comes to look like a CSV must not turn into a grid under the user's hands.
                move({ asText: true });
              }}
              onLine={(at) => {
                move({ line: at });
              }}
            />
          )}
          {result && !showsGrid && !showsText && <p class="empty">This file cannot be shown.</p>}
        </section>
        {result && <Forms forms={result.reading.forms} />}
        {result && line != null && <Workings result={result} tab={spot.tab} line={line} />}
      </div>
    </div>
  );
}
