// One piece of work while it is open: its text and files, what they play, and their history.

import { batch, computed, signal } from "@preact/signals";
import { catalogue } from "../../engine/catalogue";
import { Engine } from "../../engine/engine";
import type { Fault, Files, Show } from "../../engine/show";
import { type Opening, Player } from "../../player/player";
import type { Edit } from "../reel/edits";
import { fieldOf, readSheet, type Sheet } from "../reel/sheet";
import { attempt, messageOf } from "../trouble";
import { Keeper } from "./keeper";
import type { Piece, Work } from "./shelf";
import { UndoHistory } from "./undo";

type Draft = { text: string; files: Files; isTransparent: boolean };

/** A layer's entrance is taken to be over after this many seconds. */
const ENTRANCE = 1.2;
const COPIED =
  "This was changed in another tab, so what you do here is kept as a copy. Both are under Templates.";

export class Studio {
  /** It has an engine to itself, so that all its memory is given back when it closes. */
  private readonly engine = new Engine();
  readonly player = new Player(this.engine);
  readonly history = new UndoHistory<Draft>();
  /** The work as it was opened. */
  readonly work;
  readonly keeper;
  readonly text;
  readonly files;
  readonly isTransparent;
  /** The last sheet that could be read. */
  readonly sheet = signal<Sheet | undefined>(undefined);
  /** Why that sheet isn't of the text as it is now. */
  readonly whyStale = signal<string | undefined>(undefined);
  readonly original;
  readonly fault = signal<Fault | undefined>(undefined);
  /** A fault that the user has asked to be taken to. */
  readonly sought = signal<Fault | undefined>(undefined);
  /** What the user is told of the last thing that they tried. */
  readonly notice = signal<string | undefined>(undefined);
  /** The files that are being read. */
  readonly reading = signal<File[]>([]);
  readonly title;
  isClosed = false;

  constructor({ work, files }: Piece, opening?: Opening) {
    this.work = work;
    this.keeper = new Keeper({ work, files });
    this.text = signal(work.text);
    this.files = signal(files);
    this.isTransparent = signal(work.isTransparent ?? false);
    this.original = attempt(() => readSheet(work.origin));
    this.title = computed(() => titleOf(work, this.sheet.value));
    this.keeper.copies.listen(() => (this.notice.value = COPIED));
    this.player.subscribe(() => (this.fault.value = this.player.state.fault));
    this.survey();
    void this.player.load(this.show(), opening);
  }

  /** Resolves when the engine has taken it up. */
  async edit(edit: Edit, gesture?: string) {
    try {
      await this.change({ text: edit(this.text.value) }, gesture);
    } catch (error) {
      this.notice.value = messageOf(error);
    }
  }

  async change(changes: Partial<Draft>, gesture?: string) {
    const before = this.draft();
    if (Object.entries(changes).every(([key, value]) => before[key as keyof Draft] === value))
      return;
    this.history.record(before, gesture);
    // Someone who is typing or sliding hasn't had time to read it.
    if (!gesture) this.notice.value = undefined;
    await this.become({ ...before, ...changes });
  }

  step(way: "undo" | "redo") {
    const draft = this.history.step(way, this.draft());
    this.notice.value = undefined;
    if (draft) void this.become(draft);
  }

  keep() {
    const { files, ...rest } = this.draft();
    void this.keeper.save({ work: { ...this.work, ...rest }, files });
  }

  /**
   * Moves the show to one of these layers, unless one is on now, so that a change to it is seen.
   * The music jumps with it, so while that is heard only `insist` moves it.
   */
  reveal(layers: [part: number, height: number][], insist = false) {
    const { outline, position, sound, paused } = this.player.state;
    if (!outline || (sound && outline.hasMusic && !paused && !insist)) return;
    const stays = layers.flatMap(([place, height]) => {
      const part = outline.parts[place];
      if (!part) return [];
      const { from = 0, until = part.seconds } = part.layers[height] ?? {};
      const end = outline.parts.length === 1 && until === part.seconds ? Infinity : until;
      // A still picture has to be of words that have all arrived.
      const start = from + Math.min(paused ? 3 * ENTRANCE : ENTRANCE, (until - from) / 2);
      return [{ start: part.start + start, end: part.start + end - ENTRANCE / 2 }];
    });
    const now = outline.parts.length === 1 ? position : position % outline.seconds;
    const isOn = stays.some(({ start, end }) => now >= start - 0.1 && now <= Math.max(start, end));
    if (stays[0] && !isOn) this.player.seek(stays[0].start);
  }

  close() {
    this.isClosed = true;
    this.player.close();
    this.engine.close();
  }

  private draft(): Draft {
    const { text, files, isTransparent } = this;
    return { text: text.value, files: files.value, isTransparent: isTransparent.value };
  }

  private show(): Show {
    const { text, files, isTransparent } = this.draft();
    return { reel: text, files, transparent: isTransparent };
  }

  private async become({ text, files, isTransparent }: Draft) {
    batch(() => {
      this.text.value = text;
      this.files.value = files;
      this.isTransparent.value = isTransparent;
      // It is saved before the engine sees it, in case that dies of it.
      this.keep();
      this.survey();
    });
    await Promise.race([this.player.reload(this.show()), this.engine.death]);
  }

  private survey() {
    try {
      this.sheet.value = readSheet(this.text.value);
      this.whyStale.value = undefined;
    } catch (error) {
      this.whyStale.value = messageOf(error);
    }
  }
}

export function templateOf(work: Work) {
  return catalogue.templates.find(({ name }) => name === work.name);
}

/** What its owner would call it: "Anna", once that has been typed, and "birthday" before. */
export function titleOf(work: Work, sheet: Sheet | undefined): string {
  const title = (sheet?: Sheet) => sheet && fieldOf(sheet, "title")?.value.trim();
  const template = templateOf(work);
  const isSample = template && title(sheet) === title(readSheet(template.reel));
  return (!isSample && title(sheet)) || work.name;
}
