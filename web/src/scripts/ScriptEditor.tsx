import { keymap, placeholder } from "@codemirror/view";
import { batch } from "@preact/signals";
import { useState } from "preact/hooks";
import { Button } from "../Button";
import { downloadFile } from "../download";
import { Editor } from "../editor/Editor";
import { isInterruption } from "../engine/Engine";
import type { Finding } from "../engine/protocol";
import { FindingList } from "../sheets/FindingList";
import { findingKey } from "../sheets/wording";
import { ask } from "../state/checker";
import { addOwn } from "../state/intake";
import { openFile, openWorkspace, yours } from "../state/place";
import { results } from "../state/results";
import { useAnswer } from "../state/useAnswer";
import type { Workspace } from "../state/Workspace";

interface Props {
  owner: Workspace;
  /** The file need not exist yet. */
  name: string;
  isRunning: boolean;
  onRun: (name: string, text: string) => unknown;
}

export function ScriptEditor({ owner, name, isRunning, onRun }: Props) {
  /** Null for a dropped file that has yet to be read. */
  const textNow = () => {
    const file = owner.find(name);
    return file ? (file.text ?? results.value.get(name)?.reading.text ?? null) : "";
  };
  const [file, text] = [owner.find(name), textNow()];
  const outline = useAnswer("outline", { name, text: text ?? "" }, owner.rules.value);
  const [chosen, setChosen] = useState<Finding | null>(null);
  const [refused, setRefused] = useState<string>();
  // Some mistakes in house rules only show when they are used.
  const asHouse = results.value.get(name)?.findings.filter(({ code }) => code === "league::house_rule") ?? [];
  const findings =
    text === null ? (results.value.get(name)?.findings ?? []) : [...(outline.reply?.findings ?? []), ...asHouse];

  const edit = (typed: string) => {
    batch(() => {
      owner.edit(name, typed);
      openWorkspace(owner);
      openFile(name);
    });
  };
  const run = () => {
    const now = textNow();
    if (now) onRun(name, now);
    return true;
  };
  const format = async (before: string) => {
    try {
      const formatted = await ask("format", { name, text: before });
      if (formatted === null) setRefused(before);
      else if (textNow() === before && formatted !== before) owner.edit(name, formatted, `format ${name}`);
    } catch (error) {
      if (!isInterruption(error)) throw error;
    }
  };

  return (
    <section class="script panel" aria-label="Script" tabIndex={-1}>
      <div class="panel-head">
        <h2 class="spread">{name}</h2>
        <Button
          label="New"
          kind="quiet"
          onClick={() => {
            addOwn(yours.freeName("Script", ".kata"), "");
          }}
        />
        <Button label="Download" disabled={!text} onClick={() => file && downloadFile(file)} />
        <Button label="Format" disabled={!text} onClick={() => format(text ?? "")} />
        <Button label="Run" kind="primary" aria-disabled={isRunning || !text} title="Ctrl-Enter" onClick={run} />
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
        file={name}
        text={outline.isCurrent ? text : null}
        chosen={findings.find((finding) => chosen && findingKey(finding) === findingKey(chosen)) ?? null}
        onChoose={setChosen}
      />
    </section>
  );
}
