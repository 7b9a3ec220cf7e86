// Frames that are drawn before they are due, so that a slow one doesn't hold up the display.

/** A stall of more than so many seconds is dropped. */
const LONGEST_STEP = 0.25;
/** How far each frame moves the usual step towards its own. */
const EASING = 0.05;

export class FrameQueue<Frame> {
  readonly #frames: Frame[] = [];
  readonly #shortestStep: number;
  /** The usual time from one frame to the next, in seconds. */
  #step: number;
  /** Time that has passed beyond the usual steps, and that no frame has made up for yet. */
  #lateness = 0;
  #lastShown?: number;
  #isResting = true;

  constructor(maxFps: number) {
    this.#shortestStep = 1 / maxFps;
    this.#step = Math.max(1 / 60, this.#shortestStep);
  }

  get length(): number {
    return this.#frames.length;
  }

  /** In how many seconds a frame that is drawn now will be shown. */
  get wait(): number {
    return (this.length + 1) * this.#step;
  }

  /** How many seconds the next frame is to come after the last that was drawn. */
  nextStep(): number {
    const step = this.#isResting ? 0 : Math.max(0, this.#step + this.#lateness);
    this.#isResting = false;
    this.#lateness = 0;
    return step;
  }

  add(frame: Frame): void {
    this.#frames.push(frame);
  }

  /** The frame for the display's refresh at `now` seconds, if one is due and ready. */
  frameFor(now: number): Frame | undefined {
    const isTooSoon = this.#lastShown !== undefined && now - this.#lastShown < this.#shortestStep;
    if (isTooSoon || this.length === 0) return undefined;
    const since = this.#lastShown === undefined ? this.#step : now - this.#lastShown;
    this.#lastShown = now;
    this.#step += EASING * (Math.min(since, 2 * this.#step, LONGEST_STEP) - this.#step);
    this.#lateness += Math.min(since, LONGEST_STEP) - this.#step;
    return this.#frames.shift();
  }

  clear(): void {
    this.#frames.length = 0;
  }

  dropNewest(): void {
    this.#frames.pop();
  }

  /** The time from now until the next frame is drawn doesn't count. */
  rest(): void {
    this.#lastShown = undefined;
    this.#isResting = true;
  }
}
