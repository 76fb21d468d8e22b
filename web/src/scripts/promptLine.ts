// The line that is typed at the prompt, and its keys.

import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { signal } from "@preact/signals";
import { colours, setColours } from "../editor/colours";
import { theme } from "../editor/theme";
import { isInterruption } from "../engine/Engine";
import { workspace } from "../state/place";
import { preference } from "../storage/preferences";
import { recall, remember } from "./history";
import { Runner } from "./Runner";

export const runner = new Runner(" The prompt has lost its names and settings.");
/** Where a game stands so far, or the words that Tab could not choose between. */
export const hint = signal<string | null>(null);

const draft = preference("prompt", "");
/** The lines that were entered and are not yet begun. */
const waiting: string[] = [];
let isTaking = false;
/** The line on which Tab last had nothing to add. */
let exhausted: string | undefined;

/** There is only ever one, so that a look at another view loses nothing that is on its way back to it. */
export const promptLine = new EditorView({
  doc: draft.value,
  extensions: [
    [theme, colours, history(), placeholder("X 7/ 9- X -8 8/ -6 X X X81"), EditorView.lineWrapping],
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

// Names that hold one workspace's games would pass for those of the next.
workspace.subscribe(({ title }) => {
  runner.engine.stop();
  if (runner.passages.peek().length > 0)
    runner.say({ kind: "note", text: `The prompt starts afresh, with “${title}”.` });
});

/** Enters a line that the user did not type, and leaves alone what they are typing. */
export function enterAtPrompt(line: string): void {
  waiting.push(line);
  if (!isTaking) void takeWaiting();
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
  ifUnchanged(view, runner.engine.ask("typing", { entry: draft.value }), (typing) => {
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
  enterAtPrompt(line);
  return true;
}

/** An entry that is not finished takes the next line that is waiting, or else goes back to be typed on. */
async function takeWaiting(): Promise<void> {
  isTaking = true;
  try {
    for (let entry = waiting[0]; entry !== undefined; entry = waiting[0]) {
      const { needs_more } = await runner.engine.ask("typing", { entry });
      if (needs_more && waiting[1] === undefined) return;
      waiting.shift();
      if (needs_more) waiting[0] = `${entry}\n${waiting[0] ?? ""}`;
      else if (!(await carryOut(entry))) return;
    }
  } catch (error) {
    unlessInterrupted(error);
  } finally {
    isTaking = false;
    // After a Stop too, what was typed ahead goes back to the line.
    if (waiting.length > 0) replace(promptLine, [...waiting.splice(0), promptLine.state.doc.toString()].join("\n"));
  }
}

/** False if it was stopped. */
async function carryOut(entry: string): Promise<boolean> {
  remember(entry.trimEnd());
  runner.say({ kind: "entry", text: entry.trimEnd() });
  const rules = await runner.run("enter", { entry });
  // There is one set of rules, wherever it is chosen.
  if (rules) workspace.value.change("change the rules", { put: [{ kind: "rules", name: rules }] });
  return rules !== undefined;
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
  ifUnchanged(view, runner.engine.ask("complete", { before }), ({ from, words }) => {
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
