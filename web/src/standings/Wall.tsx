import { useEffect } from "preact/hooks";
import { takeDrops } from "../app/DropZone";
import { Button } from "../Button";
import { download } from "../download";
import { isUpToDate } from "../state/pipeline";
import { workspace } from "../state/place";
import { printInstead } from "./print";
import "./Wall.css";

/** A browser takes seconds to lay out a longer page, and cannot be stopped meanwhile. */
const MOST_SHOWN = 1_500_000;
/** Excel takes a CSV for UTF-8 only if it starts with this. */
const BYTE_ORDER_MARK = "\ufeff";

interface Props {
  html: string;
  csv: string;
  /** Whether it was made in spite of mistakes. */
  isCut: boolean;
}

/** The page that the library wrote, to print or to download. */
export function Wall({ html, csv, isCut }: Props) {
  const isShown = html.length <= MOST_SHOWN;
  const canPrint = isShown && isUpToDate.value;
  useEffect(() => (canPrint ? printInstead(html) : undefined), [html, canPrint]);
  const saver = (name: string, content: string) => ({
    disabled: !isUpToDate.value,
    onClick: () => {
      download(name, content);
    },
  });
  return (
    <section class="wall panel" aria-label="Standings" aria-busy={!isUpToDate.value}>
      <div class="panel-head">
        {isCut && (
          <label class="tick">
            <input type="checkbox" checked onChange={() => (workspace.value.skipBad.value = false)} />
            In spite of mistakes
          </label>
        )}
        <span class="spread" />
        <Button label="CSV" {...saver("standings.csv", BYTE_ORDER_MARK + csv)} />
        <Button label="Download" {...saver("standings.html", html)} />
        <Button
          label="Print"
          kind="primary"
          disabled={!canPrint}
          onClick={() => {
            print();
          }}
        />
      </div>
      {isShown ? (
        <div class="wall-sheet" role="group" aria-label="The sheet for the wall" tabIndex={0}>
          {/* A new frame each time, since a frame that navigates adds to the browser's history. It may run no script. */}
          <iframe
            key={html}
            title="Standings"
            tabIndex={-1}
            sandbox="allow-same-origin"
            srcdoc={html}
            onLoad={({ currentTarget }) => {
              adopt(currentTarget);
            }}
          />
        </div>
      ) : (
        <p class="empty">These standings are too long to show here. Download them instead.</p>
      )}
    </section>
  );
}

/** Makes a frame act as part of the page: it takes drops, and it is as high as its content, so that the page scrolls it. */
function adopt(frame: HTMLIFrameElement): void {
  const content = frame.contentDocument;
  if (!content) return;
  takeDrops(content);
  const fit = () =>
    (frame.style.height = `${String(Math.ceil(content.documentElement.getBoundingClientRect().height))}px`);
  fit();
  // Only its width changes what is in it.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame);
}
