import { Button } from "../Button";
import { download, downloadName } from "../download";
import type { MenuItem, FileSettings } from "../engine/protocol";
import { Menu } from "../Field";
import { ask } from "../state/checker";
import { isLayout, type SheetFile } from "../state/file";
import { answerItem } from "../state/item";
import { workspace } from "../state/place";
import { catalogue, results } from "../state/results";
import { Sentence } from "./Message";
import { RulesMenu } from "./RulesMenu";
import "./ReadingOptions.css";

const TABLE = "table:";
const SWITCHES = [
  ["partial", "Allow unfinished games"],
  ["odds", "Show poker odds"],
] as const;

/** The game, rules, tiles and layout that a sheet is read by, folded under a line that says what they are. */
export function ReadingOptions({ file: { name, settings } }: { file: SheetFile }) {
  if (!catalogue.value || isLayout(name)) return null;
  const { games, rules, languages } = catalogue.value;
  const own = workspace.value;
  const reading = results.value.get(name)?.reading;
  const answers = reading?.answers ?? [];
  const change = (changes: FileSettings) => {
    own.update(`change how ${name} is read`, name, { settings: { ...settings, ...changes } });
  };

  const tables = [...results.value]
    .filter(([other, result]) => other !== name && result.reading.forms.length > 0)
    .map(([other]) => other);
  const tiles = [
    ...languages,
    ...[...new Set([...tables, settings.table])].flatMap((table) =>
      table ? { value: TABLE + table, label: table } : [],
    ),
  ];
  const tilesValue = settings.table === undefined ? settings.lang : TABLE + settings.table;

  const summary = [
    ...(reading?.games ?? []).map((game) => labelOf(games, game)),
    labelOf(rules, own.rules.value),
    labelOf(tiles, tilesValue),
    settings.sheet && `only ${settings.sheet}`,
    settings.partial && "with unfinished games",
    settings.odds && "with odds",
    reading?.layout && `by ${reading.layout}`,
    answers.length > 0 && "with your answers",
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
              change({ game });
            }}
          />
          <RulesMenu />
          <Menu
            label="Tiles, for words"
            unset="The usual"
            choices={tiles}
            value={tilesValue}
            onChange={(value) => {
              change(
                value?.startsWith(TABLE)
                  ? { table: value.slice(TABLE.length), lang: undefined }
                  : { table: undefined, lang: value },
              );
            }}
          />
          <div class="toolbar">
            {SWITCHES.map(([key, label]) => (
              <label key={key} class="tick">
                <input
                  type="checkbox"
                  checked={settings[key] ?? false}
                  onChange={(event) => {
                    change({ [key]: event.currentTarget.checked || undefined });
                  }}
                />
                {label}
              </label>
            ))}
          </div>
          <div class="toolbar">
            <Button label="Download the layout" onClick={() => downloadLayout(name)} />
            {answers.length > 0 && (
              <Button
                label="Forget my answers"
                onClick={() => own.change("forget the answers", { remove: answers.map(answerItem) })}
              />
            )}
            {settings.sheet !== undefined && (
              <Button
                label="Read all of the file"
                onClick={() => {
                  change({ sheet: undefined });
                }}
              />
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

async function downloadLayout(file: string): Promise<void> {
  const text = await ask("layout", { file });
  if (text !== null) download(`${downloadName(file)}.layout`, text);
}

function labelOf(choices: MenuItem[], value: string | null | undefined): string | undefined {
  return choices.find((choice) => choice.value === value)?.label;
}
