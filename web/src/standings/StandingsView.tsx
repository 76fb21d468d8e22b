import type { Standings } from "../engine/protocol";
import { FindingList } from "../sheets/FindingList";
import { Forms } from "../sheets/Forms";
import { verdict } from "../sheets/wording";
import { group, openFinding } from "../state/place";
import { results, standings } from "../state/results";
import { RulesForm } from "./RulesForm";
import { Wall } from "./Wall";
import "./StandingsView.css";

export function StandingsView() {
  const now = standings.value;
  if (!now) return <p class="empty panel">The sheets have not been counted yet.</p>;
  if (now.kind === "none") return <WithoutBowling />;
  return (
    <div class="standings">
      <div class="standings-side">
        <Slips standings={now} />
        <RulesForm standings={now} />
      </div>
      {now.html === null || now.csv === null ? (
        <Refusal standings={now} />
      ) : (
        <Wall html={now.html} csv={now.csv} isCut={now.can_skip} />
      )}
    </div>
  );
}

function WithoutBowling() {
  const chosen = results.value.get(group.value.sheet.value?.name ?? "");
  const table = [chosen, ...results.value.values()].find((result) => result?.reading.forms.length);
  if (table) return <Forms forms={table.reading.forms} />;
  return <p class="empty panel">Drop bowling sheets here, and their standings appear.</p>;
}

function Refusal({ standings: { refusal, can_skip } }: { standings: Standings }) {
  return (
    <section class="empty panel" aria-label="Standings">
      <p role="status">{refusal}</p>
      {can_skip && (
        <button type="button" class="button" onClick={() => (group.value.skipBad.value = true)}>
          Show the standings anyway
        </button>
      )}
    </section>
  );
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
