import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../Button";
import { Details } from "../sheets/FindingList";
import { Message, Sentence } from "../sheets/Message";
import { Offers } from "../sheets/Offers";
import { Sign } from "../sheets/Sign";
import { placeOf } from "../sheets/wording";
import { WorkingView } from "../sheets/Workings";
import { openFinding, workspace } from "../state/place";
import type { Passage, Runner } from "./Runner";
import "./Transcript.css";

interface Props {
  runner: Runner;
  /** Shown until something has been said. */
  invitation: string;
}

export function Transcript({ runner, invitation }: Props) {
  const passages = runner.passages.value;
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [passages]);
  return (
    <div ref={log} class="transcript" role="log" tabIndex={0}>
      {passages.length === 0 && <p class="soft">{invitation}</p>}
      {runner.isCut.value && <p class="soft">The start of the output is left out.</p>}
      {passages.map((passage, index) => (
        <PassageView key={index} passage={passage} />
      ))}
    </div>
  );
}

function PassageView({ passage }: { passage: Passage }) {
  if (passage.kind === "working") return <WorkingView working={passage.working} />;
  if (passage.kind === "finding") return <FindingView {...passage} />;
  const { kind, text } = passage;
  if (kind === "print" || kind === "entry") return <pre class={`transcript-${kind}`}>{text}</pre>;
  return (
    <p class={`transcript-${kind}`}>
      <Message text={text} />
    </p>
  );
}

function FindingView({ finding, line }: Extract<Passage, { kind: "finding" }>) {
  const isInFile = workspace.value.find(finding.file) !== undefined;
  const place = [finding.file, placeOf(finding)].filter(Boolean).join(" · ");
  return (
    <div class="transcript-finding" data-kind={finding.kind}>
      <p>
        <Sign kind={finding.kind} /> <Sentence text={finding.message} />
      </p>
      {isInFile && (
        <Button
          kind="link"
          label={place}
          onClick={() => {
            openFinding(finding);
          }}
        />
      )}
      {line && (
        <pre>
          {line[0]}
          <mark>{line[1] || " "}</mark>
          {line[2]}
        </pre>
      )}
      <Details finding={finding} />
      <Offers finding={finding} />
    </div>
  );
}

/** Shows that a runner is at work, and stops it. */
export function Working({ runner }: { runner: Runner }) {
  if (!runner.isBusy.value) return null;
  return (
    <span class="toolbar at-work">
      <progress aria-label="Running" />
      <Button
        label="Stop"
        onClick={() => {
          runner.engine.stop();
        }}
      />
    </span>
  );
}
