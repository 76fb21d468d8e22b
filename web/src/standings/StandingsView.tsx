import { Button } from "../Button";
import type { KindCounts, Finding, ShownStandings } from "../engine/protocol";
import { Field } from "../Field";
import { reveal } from "../reveal";
import { FindingList } from "../sheets/FindingList";
import { Forms } from "../sheets/Forms";
import { verdict } from "../sheets/wording";
import { faults } from "../state/audit";
import { openFinding, view, workspace } from "../state/place";
import { results, standings } from "../state/results";
import { versions } from "../state/versions";
import { Counted } from "./Counted";
import { Nights } from "./Nights";
import { RulesForm } from "./RulesForm";
import { Wall } from "./Wall";
import "./StandingsView.css";

export function StandingsView() {
  const now = standings.value;
  if (now?.kind === "none" && !workspace.value.sheets.value.some(({ isLeftOut }) => isLeftOut))
    return <WithoutBowling />;
  // The rules stay within reach, since it may be the house rules that never end.
  return (
    <div class="standings">
      <div class="standings-side">
        {now && <Mistakes counts={now.counts} findings={now.findings} />}
        {now && <Counted files={now.files} />}
        {now && <Nights nights={now.nights} />}
        {now?.kind === "league" && <LastWeek fault={now.faults.week} />}
        <RulesForm hasTeams={now?.kind !== "report"} faults={now?.faults ?? {}} />
      </div>
      {now ? <Result standings={now} /> : <p class="empty panel">The sheets have not been counted yet.</p>}
    </div>
  );
}

function Result({ standings: { pages, refusal, can_skip } }: { standings: ShownStandings }) {
  const isInDoubt = versions.value !== undefined;
  if (pages && !isInDoubt) return <Wall {...pages} isCut={can_skip} />;
  return (
    <section class="empty panel" aria-label="Standings">
      <p role="status">
        {isInDoubt ? "First say which of those two files counts." : (refusal ?? "No bowling sheet is counted.")}
      </p>
      {can_skip && !isInDoubt && (
        <Button label="Show the standings anyway" onClick={() => (workspace.value.skipBad.value = true)} />
      )}
    </section>
  );
}

function LastWeek({ fault }: { fault: string | undefined }) {
  const { lastWeek } = workspace.value;
  return (
    <div class="last-week panel" data-own-undo>
      <Field label="Up to week" fault={fault}>
        <input
          inputMode="numeric"
          placeholder="The latest"
          value={lastWeek.value}
          aria-invalid={fault !== undefined}
          onInput={(event) => (lastWeek.value = event.currentTarget.value)}
        />
      </Field>
    </div>
  );
}

/** What the chosen sheet comes to: its mistakes, or else its letter table in other forms. */
function WithoutBowling() {
  const result = results.value.get(workspace.value.sheet.value?.name ?? "");
  return (
    <div class="standings-other">
      {result && <Mistakes counts={result.counts} findings={result.findings} />}
      {result?.reading.forms.length ? (
        <Forms result={result} />
      ) : (
        <div class="empty panel">
          <p>Drop bowling sheets here, and their standings appear.</p>
          <Button label="Start a league" onClick={() => (view.value = "start")} />
        </div>
      )}
    </div>
  );
}

function Mistakes({ counts, findings }: { counts: KindCounts; findings: Finding[] }) {
  if (faults(counts) === 0) return null;
  return (
    <section class="standings-mistakes panel" aria-label="What was found" tabIndex={-1}>
      <div class="verdict">
        <h2>{verdict(counts)}</h2>
      </div>
      <FindingList
        findings={findings.filter(({ kind }) => kind !== "note")}
        onChoose={(finding) => {
          if (finding) openFinding(finding);
          if (finding?.labels.length) reveal(".sheet");
        }}
      />
    </section>
  );
}
