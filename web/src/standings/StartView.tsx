import { useState } from "preact/hooks";
import { download } from "../download";
import type { AskStarter, Faults } from "../engine/protocol";
import { Field } from "../Field";
import { ask } from "../state/checker";
import { preference } from "../storage/preferences";
import "./StartView.css";

const TEAMS = "Owls: Ana Li 152, Bo Diaz 140, Cy Marsh\nFoxes: Dev Rao, Eva Novak, Finn Holt";

const form = preference<AskStarter>("start", { teams: "", start: "", weeks: "", position_rounds: "" });

/** Takes a new league's teams and dates, and downloads the workbook to keep its scores in. */
export function StartView() {
  const [faults, setFaults] = useState<Faults>({});
  const [made, setMade] = useState<AskStarter>();
  const make = async (asked: AskStarter) => {
    const { workbook, faults } = await ask("starter", asked);
    setFaults(faults);
    if (!workbook) return;
    download("season.xlsx", new Uint8Array(workbook));
    setMade(asked);
  };
  const bound = (field: keyof AskStarter) => ({
    value: form.value[field],
    "aria-invalid": field in faults,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      (form.value = { ...form.value, [field]: currentTarget.value }),
  });
  return (
    <form
      class="start panel"
      aria-label="Start a league"
      data-own-undo
      onSubmit={(event) => {
        event.preventDefault();
        void make(form.value);
      }}
    >
      <h2>Start a league</h2>
      <p>kata makes a workbook with your roster, a schedule, and an empty score sheet for each week.</p>
      <Field
        label="Teams"
        fault={faults.teams}
        hint="One on each line, with its bowlers and their averages if you know them. Or just write how many teams there are."
      >
        <textarea rows={8} placeholder={TEAMS} {...bound("teams")} />
      </Field>
      <Field label="First night" fault={faults.start}>
        <input type="date" {...bound("start")} />
      </Field>
      <Field label="Weeks" fault={faults.weeks} hint="If you leave it empty, each team meets each other once.">
        <input inputMode="numeric" {...bound("weeks")} />
      </Field>
      <Field
        label="Position rounds"
        fault={faults.position_rounds}
        hint="Any weeks in which first meets second, third meets fourth, and so on, such as 12, 16."
      >
        <input {...bound("position_rounds")} />
      </Field>
      <button class="button primary">Download the workbook</button>
      {made === form.value && (
        <p role="status">
          After each night, type the games into that week’s sheet of season.xlsx, and drop it on this page.
        </p>
      )}
    </form>
  );
}
