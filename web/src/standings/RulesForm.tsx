import { useState } from "preact/hooks";
import type { Faults } from "../engine/protocol";
import { Field, Menu } from "../Field";
import { RulesMenu } from "../sheets/RulesMenu";
import type { LeagueField } from "../state/item";
import { workspace } from "../state/place";
import { catalogue } from "../state/results";
import "./RulesForm.css";

const LABELS: Record<LeagueField, string> = {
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
  min_games: "Games needed for a season high",
  establish: "Games that establish an average",
  from_week: "Points count from week",
};

/** The rest are about matches, which sheets without teams do not have. */
const FOR_A_REPORT: LeagueField[] = ["title", "handicap", "base"];
const WIDE: LeagueField[] = ["title", "from_week"];

/** The league's rules. On a phone they start folded, so that the standings are in view. */
export function RulesForm({ hasTeams, faults }: { hasTeams: boolean; faults: Faults }) {
  const own = workspace.value;
  const isShown = (field: LeagueField) => hasTeams || FOR_A_REPORT.includes(field) || field in faults;
  const [isOpen, setOpen] = useState(() => matchMedia("(min-width: 60rem)").matches || Object.keys(faults).length > 0);
  return (
    <details
      class="rules rules-form panel"
      open={isOpen}
      onToggle={(event) => {
        setOpen(event.currentTarget.open);
      }}
    >
      <summary>
        <h2>Rules</h2>
      </summary>
      <div>
        {own.scripts.value.length > 0 ? (
          <Menu
            label="House rules"
            unset="None"
            isWide
            hint={own.house.value === null ? undefined : "They hold wherever a field below is empty."}
            choices={own.scripts.value.map(({ name }) => ({ value: name, label: name }))}
            value={own.house.value}
            onChange={(name) => own.change("change the house rules", { put: [{ kind: "house", name: name ?? null }] })}
          />
        ) : (
          <p class="rules-wide soft">If your league has a file of house rules, drop it on this page.</p>
        )}
        {(Object.keys(LABELS) as LeagueField[]).filter(isShown).map((field) => (
          <Input key={field} field={field} fault={faults[field]} />
        ))}
        <RulesMenu isWide />
      </div>
    </details>
  );
}

function Input({ field, fault }: { field: LeagueField; fault: string | undefined }) {
  const own = workspace.value;
  // With house rules, the usual value may not be the one in force.
  const usual = own.house.value === null ? catalogue.value?.league[field] : undefined;
  return (
    <Field label={LABELS[field]} fault={fault} isWide={WIDE.includes(field)}>
      <input
        inputMode={field === "title" ? "text" : "decimal"}
        value={own.league.value[field]}
        placeholder={usual ?? ""}
        aria-invalid={fault !== undefined}
        onInput={({ currentTarget: { value: text } }) =>
          own.change(`change “${LABELS[field]}”`, { put: [{ kind: "league", field, text }], isTyping: true })
        }
      />
    </Field>
  );
}
