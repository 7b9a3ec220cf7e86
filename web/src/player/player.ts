// The live loop: time and keys go to a session, and its frames and sound come back.

import type { Frame, Opened, Turn } from "../engine/calls";
import { Engine, type RemoteSession } from "../engine/engine";
import type { Fault, KeyRequest, Outline, Show } from "../engine/show";
import { Channel } from "./channel";
import { Speaker } from "./speaker";

/** Without sound to keep up with, a stall of more than so many seconds is dropped. */
const LONGEST_STEP = 0.25;
/** The picture is eased towards the sound if it is within so many seconds, and otherwise jumps. */
const NEARLY_IN_STEP = 0.1;
const EASING = 0.05;
/** A paused show is redrawn for so many milliseconds after a key, so that notices can pass. */
const RESTLESS = 4000;

export type PlayerOptions = { silent?: boolean; fps?: number };
export type Opening = { start?: number; paused?: boolean };

export type PlayerState = {
  outline?: Outline;
  /** Show time in seconds, which grows from lap to lap. */
  position: number;
  part: number;
  /** What is on. */
  name: string;
  paused: boolean;
  sound: boolean;
  crt: boolean;
  /** What is wrong with the show that was last given. */
  fault?: Fault;
  warnings: string[];
  /** Why the engine stopped. */
  death?: string;
};

/** In OBS the wish is the streamer's, for their desktop, and no one is there to start the show. */
export const prefersStillness = () =>
  matchMedia("(prefers-reduced-motion: reduce)").matches && !("obsstudio" in window);

export class Player {
  state: PlayerState = {
    position: 0,
    part: 0,
    name: "",
    paused: prefersStillness(),
    sound: false,
    crt: false,
    warnings: [],
  };
  readonly frames = new Channel<Frame>();
  readonly requests = new Channel<KeyRequest>();

  readonly #changes = new Channel<void>();
  readonly #session: RemoteSession;
  readonly #options: PlayerOptions;
  readonly #closed = new AbortController();
  #speaker?: Speaker;
  /** The last good show. */
  #playing?: { show: Show; outline: Outline };
  /** Loads take turns, and this is the last of them. */
  #loading: Promise<Fault | undefined> = Promise.resolve(undefined);
  /** The edit that waits its turn. A newer one takes its place. */
  #edit?: { show: Show };
  /** How wide the picture is in the device's pixels, or 0 while it is out of sight. */
  #width = 0;
  #isStale = false;
  #isTurning = false;
  #restlessUntil = 0;
  #lastTurn?: number;

  constructor(engine = Engine.shared(), options: PlayerOptions = {}) {
    this.#session = engine.newSession();
    this.#options = options;
    engine.death.then((death) => this.#die(death));
    const { signal } = this.#closed;
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
  }

  subscribe(listener: () => void): () => void {
    return this.#changes.listen(listener);
  }

  /** Plays a show from its start. With reduced motion asked for, it waits there. */
  load(show: Show, { start = 0, paused = prefersStillness() }: Opening = {}) {
    this.#edit = undefined;
    this.#loading = this.#loading.then(() => this.#load(show, start, paused));
    return this.#loading;
  }

  /** Takes up an edited show at the same moment. After a fault, the last good one plays on. */
  reload(show: Show): Promise<Fault | undefined> {
    if (this.#edit) {
      this.#edit.show = show;
      return this.#loading;
    }
    const edit = { show };
    this.#edit = edit;
    this.#loading = this.#loading.then(async () => {
      if (this.#edit === edit) this.#edit = undefined;
      const { show } = edit;
      if (!this.#playing) return this.#load(show, 0, this.state.paused);
      return this.#takeUp(show, await this.#session.call("reload", this.#session.packed(show)));
    });
    return this.#loading;
  }

  seek(seconds: number): void {
    this.#command(() => this.#session.call("seek", seconds));
  }

  setPaused(paused: boolean): void {
    if (!paused && this.state.sound) this.#speaker?.wake();
    this.#command(() => this.#session.call("setPaused", paused));
  }

  /** Call it during a tap or a key, or the browser may refuse. */
  setSound(sound: boolean): void {
    if (sound) this.#wakeSpeaker();
    this.#update({ sound });
    this.#command(() => this.#session.call("setMuted", !sound));
  }

  setCrt(crt: boolean): void {
    this.#update({ crt });
    this.#redraw();
  }

  /** Takes a key as `KeyboardEvent.key` names it. */
  press(key: string, isRepeat = false): void {
    this.#restlessUntil = performance.now() + RESTLESS;
    this.#command(async () => {
      const { request, outline } = await this.#session.call("press", key, isRepeat);
      this.#setOutline(outline);
      if (request === "Crt") this.setCrt(!this.state.crt);
      else if (request) this.requests.send(request);
    });
  }

  /** Takes a movement in pixels of the 320x200 screen. */
  drag(x: number, y: number): void {
    this.#command(() => this.#session.call("drag", x, y));
  }

  /** The picture with nothing written over it, as rows of red, green, blue and alpha. */
  picture(width: number, height: number): Promise<Uint8Array> {
    return this.#session.call("picture", width, height, this.state.crt);
  }

  /** Says how wide the picture is in the device's pixels, or 0 when it is out of sight. */
  setWidth(width: number): void {
    if (width === this.#width) return;
    this.#width = width;
    if (width > 0) this.#redraw();
  }

  close(): void {
    this.#closed.abort();
    this.#playing = undefined;
    this.#speaker?.close();
    this.#speaker = undefined;
    this.#session.call("close");
  }

  async #load(show: Show, start: number, paused: boolean): Promise<Fault | undefined> {
    // The worker would make a session for it that nothing ever closes.
    if (this.#closed.signal.aborted) return;
    const packed = this.#session.packed(show);
    const opened = await this.#session.call("load", packed, start, paused, !this.state.sound);
    if (opened.outline) {
      this.#speaker?.stop();
      this.#lastTurn = undefined;
      this.#update({ position: start, paused });
    }
    return this.#takeUp(show, opened);
  }

  #takeUp(show: Show, { fault, outline }: Opened): Fault | undefined {
    if (this.#closed.signal.aborted) return fault;
    if (outline) {
      this.#playing = { show, outline };
      this.#speaker?.changeTo(show, outline);
      this.#setOutline(outline);
      this.#redraw();
    }
    this.#update({ fault, warnings: [] });
    return fault;
  }

  #setOutline(outline: Outline): void {
    if (JSON.stringify(outline) !== JSON.stringify(this.state.outline)) this.#update({ outline });
  }

  /** A command that comes while a show is loading is meant for that show. */
  async #command(send: () => void): Promise<void> {
    await this.#loading;
    if (!this.#playing) return;
    send();
    this.#redraw();
  }

  #wakeSpeaker(): void {
    if (this.#options.silent || this.#closed.signal.aborted) return;
    if (!this.#speaker) {
      this.#speaker = new Speaker();
      this.#speaker.engine.death.then((death) => this.#die(death));
      if (this.#playing) this.#speaker.changeTo(this.#playing.show, this.#playing.outline);
    }
    this.#speaker.wake();
  }

  #followVisibility(): void {
    this.#lastTurn = undefined;
    if (document.hidden) this.#speaker?.stop();
    else this.#redraw();
  }

  #redraw(): void {
    this.#isStale = true;
    this.#keepTurning();
  }

  #wantsTurn(): boolean {
    if (!this.#playing || document.hidden) return false;
    const isFollowed = this.#width > 0 || this.#speaker?.heard() !== undefined;
    const isMoving = !this.state.paused || performance.now() < this.#restlessUntil;
    return this.#isStale || (isFollowed && isMoving);
  }

  async #keepTurning(): Promise<void> {
    if (this.#isTurning) return;
    this.#isTurning = true;
    // A little short, since a display's refreshes aren't evenly spaced.
    const shortest = 1000 / (this.#options.fps ?? 60) - 4;
    while (this.#wantsTurn()) {
      const now = await new Promise<number>(requestAnimationFrame);
      const since = now - (this.#lastTurn ?? now);
      if (!this.#wantsTurn() || (since < shortest && this.#lastTurn !== undefined)) continue;
      this.#lastTurn = now;
      await this.#turn(Math.min(since / 1000, LONGEST_STEP));
    }
    this.#lastTurn = undefined;
    this.#isTurning = false;
  }

  async #turn(seconds: number): Promise<void> {
    const heard = this.#speaker?.heard();
    const elapsed = heard === undefined ? seconds : inStep(seconds, heard - this.state.position);
    const expected = this.state.position + elapsed;
    const isForced = this.#isStale || performance.now() < this.#restlessUntil;
    const turn: Turn = {
      elapsed,
      draw: this.#width === 0 ? "never" : isForced ? "always" : "if-moved",
      tubeWidth: this.state.crt ? tubeWidth(this.#width) : undefined,
    };
    this.#isStale = false;
    const { status, frame, fault } = await this.#session.call("turn", turn);
    const { position, part, name, paused, muted, audible } = status;

    // The sound leads, until a key or a seek moves the show. Then it starts again from there.
    const hasJumped = Math.abs(position - expected) > 0.01;
    if (audible && !this.#speaker) this.#wakeSpeaker();
    if (!audible || document.hidden) this.#speaker?.stop();
    else if (heard === undefined || hasJumped) this.#speaker?.start(position);

    // A command that was sent meanwhile has the last word.
    const sound = this.#isStale ? this.state.sound : !muted;
    const { warnings } = this.state;
    const all = status.warnings.length > 0 ? [...warnings, ...status.warnings] : warnings;
    this.#update({ position, part, name, paused, sound, warnings: all });
    if (frame) this.frames.send(frame);
    if (fault) {
      this.#update({ fault });
      if (!paused) this.setPaused(true);
    }
    // A lesson that a key began ends by itself.
    if (hasJumped && !paused && this.#playing)
      this.#setOutline(await this.#session.call("outline"));
  }

  #die(death: string): void {
    this.#playing = undefined;
    this.#speaker?.stop();
    this.#update({ death });
  }

  #update(changes: Partial<PlayerState>): void {
    this.state = { ...this.state, ...changes };
    this.#changes.send();
  }
}

/** How far to advance, when `seconds` have passed and the sound is `lead` ahead of the last frame. */
function inStep(seconds: number, lead: number): number {
  const drift = lead - seconds;
  return Math.max(0, seconds + (Math.abs(drift) < NEARLY_IN_STEP ? drift * EASING : drift));
}

/** Scanlines need the device's own pixels, or a whole number of them each, not to shimmer. */
function tubeWidth(width: number): number {
  const WIDEST = 1280;
  return Math.round(width / Math.max(1, Math.ceil(width / WIDEST)));
}
