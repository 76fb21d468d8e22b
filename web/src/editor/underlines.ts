import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState, TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Finding } from "../engine/protocol";
import { unquoted } from "../sheets/wording";
import { changesOf, rangeOf } from "./positions";

/** Underlines the findings of the text that `state` holds, and offers their fixes. */
export function underline(state: EditorState, findings: readonly Finding[]): TransactionSpec {
  const { doc } = state;
  const diagnostic = ({ severity, message, fix, fix_title, ...place }: Finding): Diagnostic => {
    const apply = (view: EditorView) => {
      if (fix && view.state.doc.eq(doc)) view.dispatch({ changes: changesOf(doc, fix) });
    };
    return {
      ...rangeOf(doc, place),
      severity: severity === "note" ? "info" : severity,
      message: unquoted(message),
      actions: fix_title === null ? [] : [{ name: unquoted(fix_title), apply }],
    };
  };
  return setDiagnostics(state, findings.filter(({ labels }) => labels.length > 0).map(diagnostic));
}
