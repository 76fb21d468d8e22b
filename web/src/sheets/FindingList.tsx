import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Finding } from "../engine/protocol";
import { adviceForPage } from "./controls";
import { Explanation } from "./Explanation";
import { Sentence } from "./Message";
import { Sign } from "./Sign";
import { counted, findingKey, placeOf } from "./wording";
import "./FindingList.css";

/** How many are drawn at a time, since a thousand would slow each keystroke. */
const PAGE = 50;

interface Props {
  findings: readonly Finding[];
  /** Names each finding's file, for a list that spans several. */
  showsFiles?: boolean;
  /** The one that is open. The list keeps track itself if this is left out. */
  chosen?: Finding | null;
  /** Null when the open one is closed. */
  onChoose?: (finding: Finding | null) => void;
  /** Without it, a fix is shown as advice. */
  onFix?: ((finding: Finding) => void) | undefined;
}

/** Errors, then warnings, then notes folded away. */
export function FindingList({ findings, showsFiles = false, chosen, onChoose, onFix }: Props) {
  const [own, setOwn] = useState<Finding | null>(null);
  const [limit, setLimit] = useState(PAGE);
  const open = chosen === undefined ? own : chosen;
  const openKey = open && findingKey(open);

  const isOpen = (finding: Finding) => finding.line === open?.line && findingKey(finding) === openKey;
  const items = (all: Finding[]) => (
    <>
      {all.map((finding, index) => {
        if (index >= limit && !isOpen(finding)) return null;
        const toggle = () => {
          const next = isOpen(finding) ? null : finding;
          setOwn(next);
          onChoose?.(next);
        };
        return (
          <Item key={index} isOpen={isOpen(finding)} {...{ finding, showsFiles, toggle }}>
            <Fix finding={finding} onFix={onFix} />
          </Item>
        );
      })}
      {all.length > limit && (
        <li class="findings-more">
          <button
            type="button"
            class="button"
            onClick={() => {
              setLimit(limit + PAGE);
            }}
          >
            Show more
          </button>
        </li>
      )}
    </>
  );

  const of = (severity: Finding["severity"]) => findings.filter((finding) => finding.severity === severity);
  const faults = [...of("error"), ...of("warning")];
  const notes = of("note");
  return (
    <div class="findings">
      {faults.length > 0 && <ul aria-label="Findings">{items(faults)}</ul>}
      {notes.length > 0 && (
        <details class="findings-notes">
          <summary>{counted(notes.length, "note")}</summary>
          <ul aria-label="Notes">{items(notes)}</ul>
        </details>
      )}
    </div>
  );
}

interface ItemProps {
  finding: Finding;
  showsFiles: boolean;
  isOpen: boolean;
  toggle: () => void;
  children: ComponentChildren;
}

function Item({ finding, showsFiles, isOpen, toggle, children }: ItemProps) {
  const place = [showsFiles && finding.file, placeOf(finding)].filter(Boolean).join(" · ");
  const advice = isOpen ? adviceForPage(finding) : null;
  const labels = finding.labels.filter((label) => label.text !== "");
  return (
    <li class="finding" data-code={finding.code} data-line={finding.line} data-column={finding.column}>
      <button type="button" class="finding-head" aria-expanded={isOpen} onClick={toggle}>
        <Sign kind={finding.severity} />
        <span class="finding-message">
          <Sentence text={finding.message} />
        </span>
        <span class="finding-place">{place}</span>
      </button>
      {isOpen && (
        <div class="finding-body">
          {labels.length > 0 && (
            <ul class="finding-labels">
              {labels.map((label, index) => (
                <li key={index}>
                  {label.line !== finding.line && `Line ${String(label.line)}: `}
                  <Sentence text={label.text} />
                </li>
              ))}
            </ul>
          )}
          {finding.help !== null && (
            <p class="finding-help">
              <Sentence text={finding.help} />
            </p>
          )}
          {advice !== null && <p class="soft">{advice}</p>}
          {children}
          <Explanation code={finding.code} />
        </div>
      )}
    </li>
  );
}

function Fix({ finding, onFix }: { finding: Finding; onFix: Props["onFix"] }) {
  if (!finding.fix) return null;
  const title = <Sentence text={finding.fix_title ?? "Correct it"} />;
  if (!onFix) {
    return (
      <p class="finding-advice">
        {finding.cell !== undefined && "In your workbook: "}
        {title}
      </p>
    );
  }
  return (
    <button
      type="button"
      class="button primary"
      onClick={() => {
        onFix(finding);
      }}
    >
      {title}
    </button>
  );
}
