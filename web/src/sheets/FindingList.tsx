import { useState } from "preact/hooks";
import { Button } from "../Button";
import type { Finding, FindingKind } from "../engine/protocol";
import { Explanation } from "./Explanation";
import { Sentence } from "./Message";
import { Offers, RepairButton } from "./Offers";
import { Sign } from "./Sign";
import { counted, findingKey, placeOf } from "./wording";
import "./FindingList.css";

/** How many are drawn at a time, since a thousand would slow each keystroke. */
const PAGE = 50;

interface Props {
  findings: readonly Finding[];
  /** The file that is on show, and the text that its findings are about. Any other finding names its own file. */
  file?: string;
  text?: string | null;
  /** The one that is open. */
  chosen?: Finding | null;
  /** Null when the open one is closed. */
  onChoose: (finding: Finding | null) => void;
}

/** Questions, errors and warnings, and then notes folded away. */
export function FindingList({ findings, file, text = null, chosen = null, onChoose }: Props) {
  const [limit, setLimit] = useState(PAGE);
  const openKey = chosen && findingKey(chosen);
  const isOpen = (finding: Finding) => finding.message === chosen?.message && findingKey(finding) === openKey;

  const items = (all: Finding[]) => (
    <>
      {all.map((finding, index) =>
        index < limit || isOpen(finding) ? (
          <Item
            key={index}
            isOpen={isOpen(finding)}
            showsFile={finding.file !== file}
            {...{ finding, text, onChoose }}
          />
        ) : null,
      )}
      {all.length > limit && (
        <li class="findings-more">
          <Button
            label="Show more"
            onClick={() => {
              setLimit(limit + PAGE);
            }}
          />
        </li>
      )}
    </>
  );

  const of = (kind: FindingKind) => findings.filter((finding) => finding.kind === kind);
  const faults = [...of("question"), ...of("error"), ...of("warning")];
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
  text: string | null;
  showsFile: boolean;
  isOpen: boolean;
  onChoose: Props["onChoose"];
}

/** Its answers are in view even while it is closed. */
function Item({ finding, text, showsFile, isOpen, onChoose }: ItemProps) {
  const [start] = finding.labels;
  const place = [showsFile && finding.file, placeOf(finding)].filter(Boolean).join(" · ");
  return (
    <li class="finding" data-code={finding.code} data-line={start?.line ?? 1} data-column={start?.column ?? 1}>
      <button
        type="button"
        class="finding-head"
        aria-expanded={isOpen}
        onClick={() => {
          onChoose(isOpen ? null : finding);
        }}
      >
        <Sign kind={finding.kind} />
        <span class="finding-message">
          <Sentence text={finding.message} />
        </span>
        <span class="finding-place">{place}</span>
      </button>
      {(isOpen || finding.offers.length > 0) && (
        <div class="finding-body">
          {isOpen && <Details finding={finding} />}
          {isOpen && <RepairButton finding={finding} text={text} />}
          <Offers finding={finding} />
          {isOpen && finding.kind !== "question" && <Explanation code={finding.code} />}
        </div>
      )}
    </li>
  );
}

export function Details({ finding: { labels, help } }: { finding: Finding }) {
  const worded = labels.filter((label) => label.text !== "");
  return (
    <>
      {worded.length > 0 && (
        <ul class="finding-labels">
          {worded.map((label, index) => (
            <li key={index}>
              {label.line !== labels[0]?.line && `Line ${String(label.line)}: `}
              <Sentence text={label.text} />
            </li>
          ))}
        </ul>
      )}
      {help !== null && (
        <p class="finding-help">
          <Sentence text={help} />
        </p>
      )}
    </>
  );
}
