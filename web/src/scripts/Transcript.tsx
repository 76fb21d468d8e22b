import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "./Session";
import "./Transcript.css";

interface Props {
  session: Session;
  /** Shown until something has been said. */
  invitation: string;
}

export function Transcript({ session, invitation }: Props) {
  const passages = session.passages.value;
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [passages]);
  return (
    <div ref={log} class="transcript" role="log" tabIndex={0}>
      {passages.length === 0 && <p class="soft">{invitation}</p>}
      {session.isCut.value && <p class="soft">The start of the output is left out.</p>}
      {passages.map(({ kind, text }, index) => (
        <pre key={index} class={`transcript-${kind}`}>
          {text}
        </pre>
      ))}
    </div>
  );
}

/** Shows that a session is at work, and stops it. */
export function Working({ session }: { session: Session }) {
  if (!session.isBusy.value) return null;
  return (
    <span class="toolbar at-work">
      <progress aria-label="Running" />
      <button
        type="button"
        class="button"
        onClick={() => {
          session.engine.stop();
        }}
      >
        Stop
      </button>
    </span>
  );
}
