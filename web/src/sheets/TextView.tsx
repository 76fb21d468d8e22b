import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { rangeOf } from "../editor/positions";
import { scores, setScores } from "../editor/scores";
import { theme } from "../editor/theme";
import { underline } from "../editor/underlines";
import type { Finding } from "../engine/protocol";
import type { Result } from "../state/results";

/** Marks a change that the page made, which need not be reported back to it. */
const fromPage = Annotation.define<true>();

interface Props {
  name: string;
  text: string;
  /** Undefined until this very text has been read. The last underlines stay meanwhile. */
  result: Result | undefined;
  /** Brought into view whenever it is a new object. */
  target: Finding | null;
  onChange: (text: string) => void;
  onLine: (line: number) => void;
}

export function TextView(props: Props) {
  const { text, result, target } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        [theme, scores, lineNumbers(), history(), highlightActiveLine(), EditorView.lineWrapping],
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": props.name }),
        EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
          const isTyped = docChanged && !transactions.some((each) => each.annotation(fromPage));
          if (isTyped) latest.current.onChange(state.doc.toString());
          if (isTyped || selectionSet) latest.current.onLine(state.doc.lineAt(state.selection.main.from).number);
        }),
      ],
    });
    editor.current = view;
    if (text === "") view.focus();
    return () => {
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    const old = view?.state.doc.toString() ?? text;
    if (old !== text) view?.dispatch({ changes: difference(old, text), annotations: fromPage.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (result)
      view?.dispatch(underline(view.state, result.findings), { effects: setScores.of(result.reading.scores) });
  }, [result]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !target?.labels.length) return;
    const { from, to } = rangeOf(view.state.doc, target);
    view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  }, [target]);

  return <div ref={parent} class="sheet-text" />;
}

/** One change that leaves alone what the texts start and end with, so that the cursor and the scroll stay. */
function difference(old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}
