// One history for the controls and the text.

import { signal } from "@preact/signals";

const MAX_STEPS = 500;
/** After this many milliseconds of rest, even the same control begins a new step. */
const REST = 1500;

export class UndoHistory<State> {
  readonly past = signal<State[]>([]);
  readonly future = signal<State[]>([]);
  private latest?: { gesture?: string; time: number };

  /** Notes the state before a change. A run of changes with one `gesture` is undone as one. */
  record(before: State, gesture?: string) {
    const time = performance.now();
    const goesOn = gesture && gesture === this.latest?.gesture && time - this.latest.time < REST;
    if (!goesOn) this.past.value = [...this.past.value.slice(1 - MAX_STEPS), before];
    this.future.value = [];
    this.latest = { gesture, time };
  }

  /** Trades the present state for the one before it or after it, if there is one. */
  step(way: "undo" | "redo", present: State): State | undefined {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const state = from.value.at(-1);
    if (state === undefined) return;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, present];
    this.latest = undefined;
    return state;
  }
}
