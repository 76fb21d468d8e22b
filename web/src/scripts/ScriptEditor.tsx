import { keymap, placeholder } from "@codemirror/view";
import { useState } from "preact/hooks";
import { download } from "../download";
import { Editor } from "../editor/Editor";
import { withFix } from "../editor/positions";
import type { Finding } from "../engine/protocol";
import { FindingList } from "../sheets/FindingList";
import { findingKey } from "../sheets/wording";
import { ask, bytesOf, isInterruption } from "../state/desk";
import { group, openFile } from "../state/place";
import { results } from "../state/results";
import { useAnswer } from "../state/useAnswer";

interface Props {
  name: string;
  isRunning: boolean;
  onRun: (name: string, text: string) => void;
}

/** Null for a dropped file that has yet to be read, or is no text. */
function textOf(name: string): string | null {
  const file = group.value.find(name);
  return file ? (file.text ?? results.value.get(name)?.reading.text ?? null) : "";
}

export function ScriptEditor({ name, isRunning, onRun }: Props) {
  const text = textOf(name);
  const rules = group.value.rules.value;
  const outline = useAnswer("outline", { name, text: text ?? "", settings: rules === null ? {} : { rules } });
  const [chosen, setChosen] = useState<Finding | null>(null);
  const [refused, setRefused] = useState<string>();
  const findings = (text === null ? results.value.get(name) : outline.reply)?.findings ?? [];

  const edit = (typed: string) => {
    group.value.edit(name, typed);
  };
  const run = () => {
    const now = textOf(name);
    if (now) onRun(name, now);
    return true;
  };
  const fix = ({ fix: edits }: Finding) => {
    if (text !== null && edits && outline.isCurrent) edit(withFix(text, edits));
  };

  return (
    <section class="script panel" aria-label="Script">
      <div class="panel-head">
        <h2 class="spread">{name}</h2>
        <button type="button" class="button quiet" onClick={addScript}>
          New
        </button>
        <button type="button" class="button" disabled={!text} onClick={() => void save(name)}>
          Download
        </button>
        <button type="button" class="button" disabled={!text} onClick={() => void format(name, setRefused)}>
          Format
        </button>
        <button
          type="button"
          class="button primary"
          aria-disabled={isRunning || !text}
          title="Ctrl-Enter"
          onClick={run}
        >
          Run
        </button>
      </div>
      {refused === text && (
        <p class="notice" role="alert">
          Correct the underlined mistakes before formatting.
        </p>
      )}
      {text !== null && (
        <Editor
          name={name}
          text={text}
          marks={outline.isCurrent ? outline.reply : undefined}
          target={chosen}
          onChange={edit}
          extension={[keymap.of([{ key: "Mod-Enter", run }]), placeholder("Type a script here")]}
        />
      )}
      <FindingList
        findings={findings}
        chosen={findings.find((finding) => chosen && findingKey(finding) === findingKey(chosen)) ?? null}
        onChoose={setChosen}
        onFix={fix}
      />
    </section>
  );
}

function addScript(): void {
  const name = group.value.freeName("Script", ".kata");
  group.value.edit(name, "");
  openFile(name);
}

async function save(name: string): Promise<void> {
  const file = group.value.find(name);
  const bytes = file && (await bytesOf(file));
  if (bytes) download(name, bytes);
}

async function format(name: string, onRefusal: (text: string) => void): Promise<void> {
  const [owner, text] = [group.value, textOf(name) ?? ""];
  try {
    const formatted = await ask("format", { name, text });
    if (formatted === null) onRefusal(text);
    else if (owner === group.value && textOf(name) === text && formatted !== text) owner.edit(name, formatted);
  } catch (error) {
    if (!isInterruption(error)) throw error;
  }
}
