import { Editor } from "../editor/Editor";
import type { Finding } from "../engine/protocol";
import { reveal } from "../reveal";
import { checkedText } from "../state/actions";
import type { SheetFile } from "../state/file";
import { openFinding, workspace } from "../state/place";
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
  const checked = checkedText(file.name);

  const onChoose = (finding: Finding | null) => {
    if (finding && finding.file !== file.name) openFinding(finding);
    else choose(finding);
    if (finding?.labels.length) reveal(".sheet");
  };

  return (
    <div class="check">
      <section ref={findingsPanel} class="check-findings panel" aria-label="What was found" tabIndex={-1}>
        {isBlank && <p class="verdict soft">Type or paste games, hands or a letter table, one to a line.</p>}
        {!isBlank && !result && <p class="verdict soft">Not checked yet</p>}
        {!isBlank && result && (
          <>
            <Verdict result={result} />
            <FindingList findings={result.findings} file={file.name} text={checked} {...{ chosen, onChoose }} />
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
              move({ asText, line: line ?? null });
            }}
          />
          <ReadingOptions file={file} />
          {result && showsGrid && (
            <GridView
              result={result}
              chosen={chosen}
              tabIndex={spot.tab}
              active={spot.cell}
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
              marks={checked === null ? undefined : result}
              startLine={tab ? spot.line : null}
              target={spot.finding}
              onChange={(typed) => {
                workspace.value.edit(file.name, typed);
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
        {result && <Forms result={result} />}
        {result && line != null && <Workings result={result} tab={spot.tab} line={line} />}
      </div>
    </div>
  );
}
