import { Button } from "../Button";
import { faults, gravest, isAudited } from "../state/audit";
import { openFile, view, workspace } from "../state/place";
import { type Result, results, standings } from "../state/results";
import { Sign } from "./Sign";
import { verdict } from "./wording";
import "./Verdict.css";

/** The sentence that sums up a file. */
export function Verdict({ result }: { result: Result }) {
  const { file, findings, counts, isWhole } = result;
  const own = workspace.value;
  const isLeftOut = (name: string) => own.find(name)?.isLeftOut ?? false;
  const kind = gravest(counts) ?? (isWhole && !isLeftOut(file.name) ? "good" : undefined);
  const heading = kind
    ? `${isWhole ? "" : "At least "}${verdict(counts)}`
    : isWhole
      ? "Left out"
      : "Not fully checked yet";
  const faulty = [...results.value.values()].find(
    ({ file, counts }) => counts.error + counts.question > 0 && !isLeftOut(file.name),
  );
  const hasRules = own.house.value !== null || Object.values({ ...own.league.value, title: "" }).some(Boolean);
  return (
    <div class="verdict">
      <h2 aria-live="polite">
        {kind && (
          <span aria-hidden>
            <Sign kind={kind} />
          </span>
        )}
        {heading}
      </h2>
      {findings.length < faults(counts) && <p>The first {findings.length.toLocaleString("en")} are shown.</p>}
      {isLeftOut(file.name) && (
        <p>
          This file does not count in the standings.{" "}
          <Button
            kind="link"
            label="Count it"
            onClick={() => {
              own.update(`count ${file.name}`, file.name, { isLeftOut: false });
            }}
          />
        </p>
      )}
      {counts.error + counts.question === 0 && faulty && (
        <p>
          But there is more to do in{" "}
          <Button
            kind="link"
            label={faulty.file.name}
            onClick={() => {
              openFile(faulty.file.name);
            }}
          />
        </p>
      )}
      {isAudited(file.name, standings.value) &&
        (standings.value.kind === "league" || !standings.value.has_valid_rules) && (
          <p>
            {standings.value.has_valid_rules ? "Checked by" : "First correct"}{" "}
            <Button
              kind="link"
              label={hasRules ? "the league’s rules" : "the usual rules"}
              onClick={() => (view.value = "standings")}
            />
          </p>
        )}
    </div>
  );
}
