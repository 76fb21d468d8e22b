import { useRef, useState } from "preact/hooks";
import type { Result } from "../state/results";
import "./Forms.css";

/** A letter table in each of its forms, to copy. */
export function Forms({
  result: {
    file,
    reading: { forms },
  },
}: {
  result: Result;
}) {
  const [name, setName] = useState<string>();
  const [copied, setCopied] = useState<string>();
  const shown = useRef<HTMLPreElement>(null);
  const form = forms.find((each) => each.name === name) ?? forms[0];
  if (!form) return null;

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(form.text);
      setCopied(form.text);
    } catch {
      // Where the page may not write to the clipboard, the user still can.
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
    }
  };
  return (
    <section class="forms panel" aria-label="Converted table">
      <div class="panel-head">
        <label class="spread toolbar">
          <h3>Convert {file.name} to</h3>
          <select
            class="button"
            value={form.name}
            onChange={(event) => {
              setName(event.currentTarget.value);
            }}
          >
            {forms.map((each) => (
              <option key={each.name}>{each.name}</option>
            ))}
          </select>
        </label>
        <button type="button" class="button primary" aria-live="polite" onClick={() => void copy()}>
          {copied === form.text ? "Copied" : "Copy"}
        </button>
      </div>
      <pre ref={shown} tabIndex={0}>
        {form.text}
      </pre>
    </section>
  );
}
