import type { Choice, Settings } from "../engine/protocol";
import type { SheetFile } from "../state/file";
import { group } from "../state/place";
import { catalogue, results } from "../state/results";
import { Sentence } from "./Message";
import "./ReadingOptions.css";

const TABLE = "table:";
const SWITCHES = [
  ["partial", "Allow unfinished games"],
  ["odds", "Show poker odds"],
] as const;

/** The game, rules and tiles that a sheet is read by, folded under a line that says what they are. */
export function ReadingOptions({ file }: { file: SheetFile }) {
  if (!catalogue.value) return null;
  const { games, rules, languages } = catalogue.value;
  const { settings } = file;
  const reading = results.value.get(file.name)?.reading;
  const change = (changes: Settings, ...unset: (keyof Settings)[]) => {
    const rest = Object.entries(settings).filter(([key]) => !unset.some((each) => each === key));
    group.value.configure(file.name, { ...Object.fromEntries(rest), ...changes });
  };

  const tables = [...results.value]
    .filter(([name, result]) => name !== file.name && result.reading.forms.length > 0)
    .map(([name]) => name);
  const tiles = [
    ...languages,
    ...[...new Set([...tables, settings.table])].flatMap((name) => (name ? { value: TABLE + name, label: name } : [])),
  ];
  const tilesValue = settings.table === undefined ? settings.lang : TABLE + settings.table;

  const summary = [
    ...(reading?.games ?? []).map((game) => labelOf(games, game)),
    labelOf(rules, group.value.rules.value),
    labelOf(tiles, tilesValue),
    settings.partial && "with unfinished games",
    settings.odds && "with odds",
    settings.roles && "with your columns",
  ].filter(Boolean);

  return (
    <>
      <details class="reading-options">
        <summary>{summary.length > 0 ? `Read as: ${summary.join(" · ")}` : "How to read it"}</summary>
        <div>
          <Menu
            label="Game"
            unset="Work it out"
            choices={games}
            value={settings.game}
            onChange={(game) => {
              change(game ? { game } : {}, "game");
            }}
          />
          <Menu
            label={group.value.sheets.value.length > 1 ? "Rules, for all these files" : "Rules"}
            unset="The usual"
            choices={rules}
            value={group.value.rules.value}
            onChange={(value) => (group.value.rules.value = value || null)}
          />
          <Menu
            label="Tiles, for words"
            unset="The usual"
            choices={tiles}
            value={tilesValue}
            onChange={(value) => {
              const choice = value.startsWith(TABLE) ? { table: value.slice(TABLE.length) } : { lang: value };
              change(value ? choice : {}, "lang", "table");
            }}
          />
          <div class="toolbar">
            {SWITCHES.map(([key, label]) => (
              <label key={key} class="tick">
                <input
                  type="checkbox"
                  checked={settings[key] ?? false}
                  onChange={(event) => {
                    change(event.currentTarget.checked ? { [key]: true } : {}, key);
                  }}
                />
                {label}
              </label>
            ))}
            <span class="spread" />
            {settings.roles && (
              <button
                type="button"
                class="link"
                onClick={() => {
                  change({}, "roles");
                }}
              >
                Reset the columns
              </button>
            )}
          </div>
        </div>
      </details>
      {reading?.refusal && (
        <p class="notice" role="alert">
          <Sentence text={reading.refusal} />
        </p>
      )}
    </>
  );
}

function labelOf(choices: Choice[], value: string | null | undefined): string | undefined {
  return choices.find((choice) => choice.value === value)?.label;
}

interface MenuProps {
  label: string;
  /** What to call the empty choice. */
  unset: string;
  choices: Choice[];
  value: string | null | undefined;
  onChange: (value: string) => void;
}

function Menu({ label, unset, choices, value, onChange }: MenuProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={value ?? ""}
        onChange={(event) => {
          onChange(event.currentTarget.value);
        }}
      >
        <option value="">{unset}</option>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    </label>
  );
}
