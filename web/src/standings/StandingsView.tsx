import type { Standings } from "../engine/protocol";
import { FindingList } from "../sheets/FindingList";
import { Forms } from "../sheets/Forms";
import { verdict } from "../sheets/wording";
import { group, openFinding } from "../state/place";
import { results, standings } from "../state/results";
import { Counted } from "./Counted";
import { RulesForm } from "./RulesForm";
import { Wall } from "./Wall";
import "./StandingsView.css";

export function StandingsView() {
  const now = standings.value;
  if (now?.kind === "none" && group.value.leftOut.value.length === 0) return <WithoutBowling />;
  // The rules stay within reach, since it may be the house rules that never end.
  return (
    <div class="standings">
      <div class="standings-side">
        {now && <Slips standings={now} />}
        {now && <Counted files={now.files} />}
        <RulesForm hasTeams={now?.kind !== "report"} faults={now?.faults ?? {}} />
      </div>
      {now ? <Result standings={now} /> : <p class="empty panel">The sheets have not been counted yet.</p>}
    </div>
  );
}

function Result({ standings: { html, csv, refusal, can_skip } }: { standings: Standings }) {
  if (html !== null && csv !== null) return <Wall html={html} csv={csv} isCut={can_skip} />;
  return (
    <section class="empty panel" aria-label="Standings">
      <p role="status">{refusal ?? "No bowling sheet is counted."}</p>
      {can_skip && (
        <button type="button" class="button" onClick={() => (group.value.skipBad.value = true)}>
          Show the standings anyway
        </button>
      )}
    </section>
  );
}

function WithoutBowling() {
  const chosen = results.value.get(group.value.sheet.value?.name ?? "");
  const table = [chosen, ...results.value.values()].find((result) => result?.reading.forms.length);
  if (table) return <Forms forms={table.reading.forms} />;
  return <p class="empty panel">Drop bowling sheets here, and their standings appear.</p>;
}

function Slips({ standings: { counts, findings } }: { standings: Standings }) {
  if (counts.errors + counts.warnings === 0) return null;
  return (
    <section class="standings-slips panel" aria-label="What was found">
      <div class="verdict">
        <h2>{verdict(counts)}</h2>
      </div>
      <FindingList
        findings={findings.filter(({ severity }) => severity !== "note")}
        showsFiles
        onChoose={(finding) => {
          if (finding) openFinding(finding);
        }}
      />
    </section>
  );
}
