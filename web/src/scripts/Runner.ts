import { computed, signal } from "@preact/signals";
import { Crashed, Engine, Stopped } from "../engine/Engine";
import type { Finding, Notice, ProgressNotice, Questions, ShownWorking } from "../engine/protocol";
import { workspace } from "../state/place";

export type Passage =
  | { kind: "print" | "entry" | "error" | "note"; text: string }
  | { kind: "finding"; finding: Finding; line: [string, string, string] | null }
  | { kind: "working"; working: ShownWorking };

/** How many characters of output are kept, since a script may print without end. */
const MOST_KEPT = 100_000;
/** A finding or a scorecard counts as this many. */
const PASSAGE_SIZE = 500;
/** Laying out that much takes a while, so a flood of output is drawn only this often. */
const FLOOD_PAUSE_MS = 400;

/** A worker of its own that runs the user's code, and what that code has said. */
export class Runner {
  readonly engine = new Engine(() => workspace.peek().contents.peek());
  private readonly running = signal(0);
  readonly isBusy = computed(() => this.running.value > 0);
  readonly passages = signal<readonly Passage[]>([]);
  /** Whether the start of the output was dropped. */
  readonly isCut = signal(false);

  private pending: Passage[] = [];

  /** `loss` is what to add on a Stop or a failure, if either loses something. */
  constructor(private readonly loss = "") {}

  /** Undefined if it was stopped, or failed. */
  async run<Name extends "run" | "enter">(name: Name, fields: Questions[Name]["ask"]) {
    this.running.value++;
    try {
      return await this.engine.ask(name, fields, (notice) => {
        this.hear(notice);
      });
    } catch (error) {
      if (error instanceof Stopped) this.say({ kind: "note", text: `Stopped.${this.loss}` });
      else if (error instanceof Crashed) {
        this.say({ kind: "error", text: `Something went wrong, and kata has restarted.${this.loss}` });
      } else throw error;
      return undefined;
    } finally {
      this.running.value--;
    }
  }

  say(passage: Passage): void {
    if (this.pending.push(passage) > 1) return;
    setTimeout(
      () => {
        this.show();
      },
      this.isCut.value ? FLOOD_PAUSE_MS : 0,
    );
  }

  clear(): void {
    this.pending = [];
    this.passages.value = [];
    this.isCut.value = false;
  }

  private hear(notice: Notice | ProgressNotice): void {
    if (notice.type === "print") this.say({ kind: "print", text: notice.text });
    if (notice.type === "error") this.say({ kind: "error", text: notice.text });
    if (notice.type === "finding") this.say({ kind: "finding", ...notice });
    if (notice.type === "working") this.say({ kind: "working", ...notice });
  }

  /** Keeps the end of the output, with each run of printed lines as one passage. */
  private show(): void {
    const kept: Passage[] = [];
    let room = MOST_KEPT;
    for (const passage of [...this.passages.value, ...this.pending.splice(0)].reverse()) {
      const size = "text" in passage ? passage.text.length : PASSAGE_SIZE;
      if (size >= room) this.isCut.value = true;
      if (room <= 0) break;
      const [end, next] = ["text" in passage ? { ...passage, text: passage.text.slice(-room) } : passage, kept.at(-1)];
      if (end.kind === "print" && next?.kind === "print") next.text = `${end.text}\n${next.text}`;
      else kept.push(end);
      room -= size + 1;
    }
    this.passages.value = kept.reverse();
  }
}
