// Frames that are drawn before they are due, so that a slow one doesn't hold up the display.

/** A stall of more than so many seconds is dropped. */
const LONGEST_STEP = 0.25;
/** How far each frame moves the usual step towards its own. */
const EASING = 0.05;
/** With this share of a frame's time gone, a refresh gets a frame: at 90 Hz each, at 120 Hz every other. */
const SOONEST = 0.55;

export class Reserve<Frame> {
  readonly #frames: Frame[] = [];
  readonly #shortestStep: number;
  /** The usual time from one frame to the next, in seconds. */
  #step: number;
  /** Time that has passed beyond the usual steps, and that no frame has made up for yet. */
  #lateness = 0;
  #lastShown?: number;
  #isResting = true;

  constructor(fps: number) {
    this.#step = 1 / fps;
    this.#shortestStep = SOONEST / fps;
  }

  get length(): number {
    return this.#frames.length;
  }

  /** In how many seconds a frame that is drawn now will be shown. */
  get wait(): number {
    return (this.length + 1) * this.#step;
  }

  /** How many seconds the next frame is to come after the last that was drawn. */
  takeStep(): number {
    const step = this.#isResting ? 0 : Math.max(0, this.#step + this.#lateness);
    this.#isResting = false;
    this.#lateness = 0;
    return step;
  }

  add(frame: Frame): void {
    this.#frames.push(frame);
  }

  /** The frame for the display's refresh at `now` seconds, if one is due and ready. */
  take(now: number): Frame | undefined {
    const since = this.#lastShown === undefined ? this.#step : now - this.#lastShown;
    if (since < this.#shortestStep || this.length === 0) return undefined;
    this.#lastShown = now;
    this.#step += EASING * (Math.min(since, 2 * this.#step, LONGEST_STEP) - this.#step);
    this.#lateness += Math.min(since, LONGEST_STEP) - this.#step;
    return this.#frames.shift();
  }

  /** Drops all but the newest frames, so that the next to be drawn is soon seen. */
  keep(count: number): void {
    this.#frames.splice(0, this.length - count);
  }

  /** The time from now until the next frame is drawn doesn't count. */
  rest(): void {
    this.#lastShown = undefined;
    this.#isResting = true;
  }
}
