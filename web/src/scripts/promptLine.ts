// The line that is typed at the prompt, and its keys.

import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { signal } from "@preact/signals";
import { colours, setColours } from "../editor/colours";
import { theme } from "../editor/theme";
import { isInterruption } from "../state/desk";
import { kept } from "../state/kept";
import { recall, remember } from "./history";
import { Session } from "./Session";

export const session = new Session(" The prompt has lost its names and settings.");
/** Where a game stands so far, or the words that Tab could not choose between. */
export const hint = signal<string | null>(null);

const draft = kept("prompt", "");
/** The lines that were entered and are not yet done. */
const waiting: string[] = [];
/** The line on which Tab last had nothing to add. */
let exhausted: string | undefined;

/** Returns what closes it. */
export function openPrompt(parent: HTMLElement): () => void {
  const view = new EditorView({
    parent,
    doc: draft.value,
    extensions: [
      [theme, colours, history(), placeholder("X 7/ 9- X"), EditorView.lineWrapping],
      keymap.of([
        { key: "Enter", run: enter, shift: insertNewline },
        { key: "ArrowUp", run: (view) => step(view, "earlier") },
        { key: "ArrowDown", run: (view) => step(view, "later") },
        { key: "Tab", run: complete },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Line to try", enterkeyhint: "go" }),
      EditorView.updateListener.of(({ view, docChanged }) => {
        if (docChanged) describe(view);
      }),
    ],
  });
  return () => {
    view.destroy();
  };
}

/** Acts on a reply, unless the line has changed since it was asked for. */
function ifUnchanged<Reply>(view: EditorView, question: Promise<Reply>, act: (reply: Reply) => void): void {
  const { doc } = view.state;
  question.then((reply) => {
    if (view.state.doc.eq(doc)) act(reply);
  }, unlessInterrupted);
}

function unlessInterrupted(error: unknown): void {
  if (!isInterruption(error)) throw error;
}

function describe(view: EditorView): void {
  exhausted = undefined;
  draft.value = view.state.doc.toString();
  ifUnchanged(view, session.engine.ask("typing", { entry: draft.value }), (typing) => {
    hint.value = typing.hint;
    view.dispatch({ effects: setColours.of(typing.tokens) });
  });
}

function replace(view: EditorView, text: string, from = 0, to = view.state.doc.length): void {
  view.dispatch({ changes: { from, to, insert: text }, selection: { anchor: from + text.length } });
}

/** The line is cleared at once, so that what is typed ahead starts the next entry. */
function enter(view: EditorView): boolean {
  const line = view.state.doc.toString();
  if (line.trim() === "") return true;
  replace(view, "");
  waiting.push(line);
  if (waiting.length === 1) void takeWaiting(view);
  return true;
}

/** An entry that is not finished takes the next line that is waiting, or else goes back to be typed on. */
async function takeWaiting(view: EditorView): Promise<void> {
  try {
    for (let entry = waiting[0]; entry !== undefined; entry = waiting[0]) {
      const { needs_more } = await session.engine.ask("typing", { entry });
      if (!needs_more) {
        remember(entry.trimEnd());
        session.say({ kind: "entry", text: entry.trimEnd() });
        await session.run("enter", { entry });
      } else if (waiting[1] === undefined) replace(view, `${entry}\n${view.state.doc.toString()}`);
      else waiting[1] = `${entry}\n${waiting[1]}`;
      waiting.shift();
    }
  } catch (error) {
    waiting.length = 0;
    unlessInterrupted(error);
  }
}

/** Within an entry of several lines, the arrows move the cursor. */
function step(view: EditorView, direction: "earlier" | "later"): boolean {
  const { doc, selection } = view.state;
  const isAtEdge = doc.lineAt(selection.main.head).number === (direction === "earlier" ? 1 : doc.lines);
  const entry = isAtEdge ? recall(direction, doc.toString()) : undefined;
  if (entry !== undefined) replace(view, entry);
  return entry !== undefined;
}

/** Once it has nothing to add, Tab leaves the line, as it does any other field. */
function complete(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const before = view.state.sliceDoc(0, head);
  if (before === exhausted || !/[\p{L}_.:]$/u.test(before)) return false;
  ifUnchanged(view, session.engine.ask("complete", { before }), ({ from, words }) => {
    const shared = sharedStart(words);
    if (shared.length > head - from) replace(view, shared, from, head);
    else {
      exhausted = before;
      if (words.length > 0) hint.value = words.join("  ");
    }
  });
  return true;
}

function sharedStart([first = "", ...rest]: string[]): string {
  let length = first.length;
  while (!rest.every((word) => word.startsWith(first.slice(0, length)))) length--;
  return first.slice(0, length);
}
