import { computed, signal } from "@preact/signals";
import { Crashed, Engine, Stopped } from "../engine/Engine";
import type { Notice, Questions } from "../engine/protocol";
import { group, yours } from "../state/place";

export interface Passage {
  kind: "print" | "entry" | "error" | "warning" | "note";
  text: string;
}

/** How many characters of output are kept, since a script may print without end. */
const MOST_KEPT = 100_000;
/** Laying out that much takes a while, so a flood of output is drawn only this often. */
const FLOOD_PAUSE_MS = 400;

/** A worker of its own that runs the user's code, and what that code has said. */
export class Session {
  readonly engine = new Engine();
  private readonly running = signal(0);
  readonly isBusy = computed(() => this.running.value > 0);
  readonly passages = signal<readonly Passage[]>([]);
  /** Whether the start of the output was dropped. */
  readonly isCut = signal(false);

  private pending: Passage[] = [];

  /** `loss` is what to add on a Stop or a failure, if either loses something. */
  constructor(private readonly loss = "") {}

  async run<Name extends "run" | "enter">(name: Name, fields: Questions[Name]["ask"]): Promise<void> {
    const own = group.value.files.value;
    const dropped = yours.files.value.filter((file) => !own.some((other) => other.name === file.name));
    this.engine.files = [...own, ...dropped];
    this.running.value++;
    try {
      await this.engine.ask(name, fields, (notice) => {
        this.hear(notice);
      });
    } catch (error) {
      if (error instanceof Stopped) this.say({ kind: "note", text: `Stopped.${this.loss}` });
      else if (error instanceof Crashed) {
        this.say({ kind: "error", text: `Something went wrong, and kata has restarted.${this.loss}` });
      } else throw error;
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

  private hear(notice: Notice): void {
    if (notice.type === "print") this.say({ kind: "print", text: notice.text });
    if (notice.type === "error") this.say({ kind: "error", text: `error: ${notice.text}` });
    if (notice.type === "finding") this.say({ kind: notice.finding.severity, text: notice.drawn.trimEnd() });
  }

  /** Keeps the end of the output, with each run of printed lines as one passage. */
  private show(): void {
    const kept: Passage[] = [];
    let room = MOST_KEPT;
    for (const { kind, text } of [...this.passages.value, ...this.pending.splice(0)].reverse()) {
      if (text.length >= room) this.isCut.value = true;
      if (room <= 0) break;
      const [end, next] = [text.slice(-room), kept.at(-1)];
      if (kind === "print" && next?.kind === "print") next.text = `${end}\n${next.text}`;
      else kept.push({ kind, text: end });
      room -= end.length + 1;
    }
    this.passages.value = kept.reverse();
  }
}
