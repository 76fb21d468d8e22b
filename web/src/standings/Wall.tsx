import { useEffect } from "preact/hooks";
import { download } from "../download";
import { isUpToDate } from "../state/pipeline";
import { group } from "../state/place";
import { printInstead } from "./print";
import "./Wall.css";

/** A browser takes seconds to lay out a longer page, and cannot be stopped meanwhile. */
const MOST_SHOWN = 1_500_000;

interface Props {
  html: string;
  csv: string;
  /** Whether it was made in spite of slips. */
  isCut: boolean;
}

/** The page that the library wrote, to print or to download. */
export function Wall({ html, csv, isCut }: Props) {
  const isShown = html.length <= MOST_SHOWN;
  const canPrint = isShown && isUpToDate.value;
  useEffect(() => (canPrint ? printInstead(html) : undefined), [html, canPrint]);
  return (
    <section class="wall panel" aria-label="Standings" aria-busy={!isUpToDate.value}>
      <div class="panel-head">
        {isCut && (
          <label class="tick">
            <input type="checkbox" checked onChange={() => (group.value.skipBad.value = false)} />
            In spite of slips
          </label>
        )}
        <span class="spread" />
        <Download name="standings.csv" content={csv} label="CSV" />
        <Download name="standings.html" content={html} label="Download" />
        <button
          type="button"
          class="button primary"
          disabled={!canPrint}
          onClick={() => {
            print();
          }}
        >
          Print
        </button>
      </div>
      {isShown ? (
        // A new frame each time, since a frame that navigates adds to the browser's history.
        <iframe key={html} title="The sheet for the wall" sandbox="" srcdoc={html} />
      ) : (
        <p class="empty">These standings are too long to show here. Download them instead.</p>
      )}
    </section>
  );
}

function Download({ name, content, label }: { name: string; content: string; label: string }) {
  return (
    <button
      type="button"
      class="button"
      disabled={!isUpToDate.value}
      onClick={() => {
        download(name, content);
      }}
    >
      {label}
    </button>
  );
}
