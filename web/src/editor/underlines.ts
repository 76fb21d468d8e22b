import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState, TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Finding } from "../engine/protocol";
import { unquoted } from "../sheets/wording";
import { changeOf, rangeOf } from "./positions";

/** Underlines the findings of the text that `state` holds, and offers their fixes. */
export function underline(state: EditorState, findings: readonly Finding[]): TransactionSpec {
  const { doc } = state;
  const diagnostics = ({ kind, message, labels: [place], repair }: Finding): Diagnostic[] => {
    const apply = (view: EditorView) => {
      if (repair?.edit && view.state.doc.eq(doc)) view.dispatch({ changes: changeOf(doc, repair.edit) });
    };
    const severity = kind === "note" ? "info" : kind === "question" ? "warning" : kind;
    const actions = repair ? [{ name: unquoted(repair.title), apply }] : [];
    return place ? [{ ...rangeOf(doc, place), severity, message: unquoted(message), actions }] : [];
  };
  return setDiagnostics(state, findings.flatMap(diagnostics));
}
