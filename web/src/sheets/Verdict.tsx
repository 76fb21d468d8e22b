import { openFile, view } from "../state/place";
import { type Result, results, standings } from "../state/results";
import { isAudited } from "../state/audit";
import { Sign } from "./Sign";
import { verdict } from "./wording";
import "./Verdict.css";

/** The sentence that sums up a file. */
export function Verdict({ result }: { result: Result }) {
  const { file, findings, counts, isWhole } = result;
  const kind = counts.errors > 0 ? "error" : counts.warnings > 0 ? "warning" : "good";
  const isUnknown = kind === "good" && !isWhole;
  const isCut = findings.length < counts.errors + counts.warnings;
  const faulty = [...results.value.values()].find((other) => other.counts.errors > 0)?.file.name;
  return (
    <div class="verdict">
      <h2 aria-live="polite">
        {!isUnknown && (
          <span aria-hidden>
            <Sign kind={kind} />
          </span>
        )}
        {isUnknown ? "Not fully checked yet" : `${isWhole ? "" : "At least "}${verdict(counts)}`}
      </h2>
      {isCut && <p>The first {findings.length.toLocaleString("en")} are shown.</p>}
      {kind !== "error" && faulty !== undefined && (
        <p>
          But there are slips in{" "}
          <button
            type="button"
            class="link"
            onClick={() => {
              openFile(faulty);
            }}
          >
            {faulty}
          </button>
        </p>
      )}
      {isAudited(file.name, standings.value) && (
        <p>
          {standings.value.has_sound_rules ? "Checked by" : "First correct"}{" "}
          <button type="button" class="link" onClick={() => (view.value = "standings")}>
            the league’s rules
          </button>
        </p>
      )}
    </div>
  );
}
