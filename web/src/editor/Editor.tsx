import { defaultKeymap } from "@codemirror/commands";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Finding, ScriptOutline, FileReading } from "../engine/protocol";
import { colours, setColours } from "./colours";
import { offsetOf, rangeOf } from "./positions";
import { scores, scoresAfter, scoresBeside } from "./scores";
import { theme } from "./theme";
import { underline } from "./underlines";
import "./Editor.css";

/** Marks a change that the page made, which need not be reported back to it. */
const fromPage = Annotation.define<true>();

interface Props {
  name: string;
  text: string;
  /** Undefined until this very text has been read. The last underlines stay meanwhile. */
  marks: { findings: Finding[]; reading: FileReading } | ScriptOutline | undefined;
  /** Brought into view whenever it is a new object. */
  target: Finding | null;
  /** Where the cursor starts, with the focus. */
  startLine?: number | null;
  onChange: (text: string) => void;
  onLine?: (line: number) => void;
  /** Taken once, when the editor is made. */
  extension?: Extension;
}

/** It has no history of its own, since the workspace undoes every change. */
export function Editor(props: Props) {
  const { text, marks, target } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const extensions = [
      props.extension ?? [],
      [theme, scores, colours, lineNumbers(), highlightActiveLine(), EditorView.lineWrapping],
      keymap.of(defaultKeymap),
      EditorView.contentAttributes.of({ "aria-label": props.name }),
      EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
        const isTyped = docChanged && !transactions.some((each) => each.annotation(fromPage));
        if (isTyped) latest.current.onChange(state.doc.toString());
        if (isTyped || selectionSet) latest.current.onLine?.(state.doc.lineAt(state.selection.main.from).number);
      }),
    ];
    const state = EditorState.create({ doc: text, extensions });
    const view = new EditorView({ parent: parent.current ?? undefined, state });
    editor.current = view;
    if (props.startLine) {
      view.dispatch({ selection: { anchor: offsetOf(state.doc, props.startLine, 1) }, scrollIntoView: true });
    }
    if (text === "" || props.startLine) view.focus();
    return () => {
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    const old = view?.state.doc.toString() ?? text;
    if (old === text) return;
    const changes = difference(old, text);
    // After an undo, typing goes on where the change was.
    const selection = view?.hasFocus ? { anchor: changes.from + changes.insert.length } : undefined;
    view?.dispatch({ changes, selection, annotations: fromPage.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !marks) return;
    const effects =
      "tokens" in marks
        ? [scoresAfter(marks.scores), setColours.of(marks.tokens)]
        : [scoresBeside(view.state.doc, marks.reading.scores)];
    view.dispatch(
      underline(
        view.state,
        marks.findings.filter(({ file }) => file === props.name),
      ),
      { effects },
    );
  }, [marks]);

  useLayoutEffect(() => {
    const view = editor.current;
    const place = target?.file === props.name ? target.labels[0] : undefined;
    if (!view || !place) return;
    const { from, to } = rangeOf(view.state.doc, place);
    view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  }, [target]);

  return <div ref={parent} class="editor" />;
}

/** One change that leaves alone what the texts start and end with, so that the cursor and the scroll stay. */
function difference(old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}
