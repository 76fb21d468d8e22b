import type { FindingKind } from "../engine/protocol";
import "./Sign.css";

type SignKind = FindingKind | "good";

const NAMES = { question: "Question", error: "Mistake", warning: "Warning", note: "Note", good: "No mistakes" };

/** Each kind has a shape of its own, so that colour is never the only sign. */
export function Sign({ kind }: { kind: SignKind }) {
  return (
    <svg class={`sign sign-${kind}`} viewBox="0 0 16 16" role="img" aria-label={NAMES[kind]}>
      {kind === "error" && (
        <>
          <circle class="sign-solid" cx="8" cy="8" r="7.5" />
          <path class="sign-cut" d="M5.5 5.5l5 5m0-5l-5 5" />
        </>
      )}
      {kind === "question" && (
        <>
          <rect class="sign-solid" x="0.5" y="0.5" width="15" height="15" rx="3" />
          <path class="sign-cut" d="M5.8 6a2.2 2.2 0 113.3 1.9C8.4 8.3 8 8.7 8 9.5m0 2.7v0" />
        </>
      )}
      {kind === "warning" && (
        <>
          <path class="sign-solid" d="M8 .5l8 14.5H0z" />
          <path class="sign-cut" d="M8 6v3.5m0 3v0" />
        </>
      )}
      {kind === "note" && <path d="M8 1.2a6.8 6.8 0 100 13.6A6.8 6.8 0 008 1.2M8 7.5v4M8 4.8v0" />}
      {kind === "good" && <path d="M2.5 8.5l3.5 3.5l7.5-8" />}
    </svg>
  );
}
