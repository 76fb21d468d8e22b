import { useState } from "preact/hooks";
import type { LeagueForm, Standings } from "../engine/protocol";
import { Sentence } from "../sheets/Message";
import { group } from "../state/place";
import { catalogue } from "../state/results";
import "./RulesForm.css";

type Field = keyof LeagueForm;

const LABELS: Record<Field, string> = {
  title: "Title",
  handicap: "Handicap, %",
  base: "Handicap base",
  game_points: "Points a game",
  series_points: "Points a series",
  bowler_game_points: "Bowler’s points a game",
  bowler_series_points: "Bowler’s points a series",
  lineup: "Fewest bowlers",
  bye: "Pins off on a bye",
  blind: "Pins off if absent",
  vacancy: "A vacancy scores",
  from_week: "From week",
  week: "Up to week",
  min_games: "Games needed for a season high",
  establish: "Games that establish an average",
};

/** The rest are about matches, which sheets without teams do not have. */
const FOR_A_REPORT: Field[] = ["title", "handicap", "base"];

/** The league's rules. On a phone they start folded, so that the standings are in view. */
export function RulesForm({ hasTeams, faults }: { hasTeams: boolean; faults: Standings["faults"] }) {
  const { house, scripts } = group.value;
  const isShown = (field: Field) => hasTeams || FOR_A_REPORT.includes(field) || field in faults;
  const [isOpen, setOpen] = useState(() => matchMedia("(min-width: 60rem)").matches || Object.keys(faults).length > 0);
  return (
    <details
      class="rules panel"
      open={isOpen}
      onToggle={(event) => {
        setOpen(event.currentTarget.open);
      }}
    >
      <summary>
        <h2>Rules</h2>
      </summary>
      <div>
        {scripts.value.length > 0 ? (
          <label class="field rules-house">
            <span>House rules</span>
            <select value={house.value ?? ""} onChange={(event) => (house.value = event.currentTarget.value || null)}>
              <option value="">None</option>
              {scripts.value.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            {house.value !== null && <small>They hold wherever a field below is empty.</small>}
          </label>
        ) : (
          <p class="rules-house soft">If your league has a file of house rules, drop it on this page.</p>
        )}
        {(Object.keys(LABELS) as Field[]).filter(isShown).map((field) => (
          <Input key={field} field={field} fault={faults[field]} />
        ))}
      </div>
    </details>
  );
}

function Input({ field, fault }: { field: Field; fault: string | undefined }) {
  const { league, house } = group.value;
  // With house rules, the usual value may not be the one in force.
  const usual = house.value === null ? catalogue.value?.league[field] : undefined;
  return (
    <label class={`field rules-${field}`}>
      <span>{LABELS[field]}</span>
      <input
        inputMode={field === "title" ? "text" : "decimal"}
        value={league.value[field]}
        placeholder={usual ?? ""}
        aria-invalid={fault !== undefined}
        onInput={(event) => (league.value = { ...league.value, [field]: event.currentTarget.value })}
      />
      {fault !== undefined && (
        <small class="fault" role="alert">
          <Sentence text={fault} />
        </small>
      )}
    </label>
  );
}
