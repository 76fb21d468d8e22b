import { computed, signal } from "@preact/signals";
import type { Item } from "./item";

/** By key. Undefined stands for an item that is not there. */
export type Items = ReadonlyMap<string, Item | undefined>;

export interface Step {
  /** What was done, such as "remove week1.csv". */
  readonly label: string;
  readonly before: Items;
  readonly after: Items;
  /** When the last key was pressed, if it is a run of typing. */
  readonly typedAt: number | null;
}

const MOST_STEPS = 200;
/** A longer pause in typing starts a new step. */
const PAUSE_MS = 1000;

/** The changes that can be undone and redone. */
export class History {
  private readonly done = signal<readonly Step[]>([]);
  private readonly undone = signal<readonly Step[]>([]);
  readonly toUndo = computed(() => this.done.value.at(-1));
  readonly toRedo = computed(() => this.undone.value.at(-1));

  add(step: Step): void {
    const last = this.toUndo.value;
    const pause = (step.typedAt ?? Infinity) - (last?.typedAt ?? -Infinity);
    const goesOn = last?.label === step.label && pause < PAUSE_MS && !this.toRedo.value;
    const steps = goesOn ? this.done.value.with(-1, { ...step, before: last.before }) : [...this.done.value, step];
    this.done.value = steps.slice(-MOST_STEPS);
    this.undone.value = [];
  }

  /** Moves one step back or on, and gives it. */
  move(direction: "undo" | "redo"): Step | undefined {
    const [from, to] = direction === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.value.at(-1);
    from.value = from.value.slice(0, -1);
    if (step) to.value = [...to.value, step];
    return step;
  }

  /** Forgets the steps that would write over what another tab has done to these items. */
  forget(keys: readonly string[]): void {
    for (const steps of [this.done, this.undone]) {
      steps.value = steps.value.filter((step) => !keys.some((key) => step.after.has(key)));
    }
  }
}
