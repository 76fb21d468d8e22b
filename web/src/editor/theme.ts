import { EditorView } from "@codemirror/view";

function wavy(colour: string, tint: string) {
  return { background: tint, textDecoration: `underline wavy ${colour}`, textUnderlineOffset: "3px", padding: "0" };
}

export const theme = EditorView.theme({
  "&": { flex: "1", minWidth: "0", fontSize: "0.875rem" },
  "&.cm-focused": { outline: "none" },
  "&.cm-focused .cm-gutters": { boxShadow: "inset 2px 0 var(--focus)" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.8" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 0.75rem" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--focus) 9%, transparent)" },
  ".cm-gutters": { border: "0", color: "var(--soft)", background: "var(--tint)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.4rem", padding: "0 0.5rem" },
  ".cm-lintRange-error": wavy("var(--error)", "var(--error-tint)"),
  ".cm-lintRange-warning": wavy("var(--warning)", "var(--warning-tint)"),
  ".cm-lintRange-info": { background: "none", textDecoration: "underline dotted var(--soft)" },
  ".cm-tooltip": { maxWidth: "22rem", border: "1px solid var(--edge)", background: "var(--paper)" },
  ".cm-placeholder": { color: "var(--soft)" },
  ".cm-keyword": { color: "var(--accent)", fontWeight: "600" },
  ".cm-comment": { color: "var(--soft)", fontStyle: "italic" },
  ".cm-number, .cm-literal": { color: "var(--warning)" },
  ".cm-text": { color: "var(--good)" },
  ".cm-function, .cm-builtin": { color: "var(--focus)" },
  ".cm-score": {
    display: "inline-block",
    marginLeft: "1rem",
    padding: "0 0.5rem",
    borderRadius: "1rem",
    color: "var(--soft)",
    background: "var(--tint)",
    font: "600 var(--small)/1.5 var(--sans)",
  },
});
