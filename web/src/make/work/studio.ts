// One piece of work while it is open: its text and files, what they play, and their history.

import { batch, computed, signal } from "@preact/signals";
import { catalogue } from "../../engine/catalogue";
import { Engine } from "../../engine/engine";
import type { Fault, Files } from "../../engine/show";
import { Player } from "../../player/player";
import type { Edit } from "../reel/edits";
import { fieldOf, readSheet, type Sheet } from "../reel/sheet";
import { attempt, messageOf } from "../trouble";
import { saveFiles, saveWork, type Work } from "./shelf";
import { UndoHistory } from "./undo";

type Draft = { text: string; files: Files };

/** A layer's entrance is taken to be over after this many seconds. */
const ENTRANCE = 1.2;

export class Studio {
  /** It has an engine to itself, so that all its memory is given back when it closes. */
  private readonly engine = new Engine();
  readonly player = new Player(this.engine);
  readonly history = new UndoHistory<Draft>();
  readonly text;
  readonly files;
  /** The last sheet that could be read. It is stale while the text isn't a reel. */
  readonly sheet = signal<Sheet | undefined>(undefined);
  readonly isStale = signal(false);
  readonly original;
  readonly fault = signal<Fault | undefined>(undefined);
  /** A fault that the user has asked to be taken to. */
  readonly sought = signal<Fault | undefined>(undefined);
  /** What the user is told of the last thing that they tried. */
  readonly notice = signal<string | undefined>(undefined);
  /** The name of a file that is being read. */
  readonly reading = signal<string | undefined>(undefined);
  readonly saving = signal<"untouched" | "saved" | "saving" | "failed">("untouched");
  readonly title;
  private savedFiles?: Files;
  private saves = 0;

  constructor(
    readonly work: Work,
    files: Files,
  ) {
    this.text = signal(work.text);
    this.files = signal(files);
    this.original = attempt(() => readSheet(work.origin));
    this.title = computed(() => titleOf(work, this.sheet.value));
    void this.play();
    if (work.changed) void this.save();
  }

  /** Resolves to whatever the engine finds wrong with the result. */
  async edit(edit: Edit, gesture?: string, files = this.files.value): Promise<Fault | undefined> {
    const before = this.draft();
    let text: string;
    try {
      text = edit(before.text);
    } catch (error) {
      this.notice.value = messageOf(error);
      return;
    }
    if (text === before.text && files === before.files) return this.fault.value;
    this.history.record(before, gesture);
    return this.become({ text, files });
  }

  step(way: "undo" | "redo") {
    const draft = this.history.step(way, this.draft());
    if (draft) void this.become(draft);
  }

  /** Undoes the edit that brought these files in, with any made since, and forgets it. */
  retract(files: Files) {
    let draft: Draft | undefined = this.draft();
    while (draft?.files === files) draft = this.history.step("undo", draft);
    this.history.future.value = [];
    if (draft) void this.become(draft);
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
    this.player.close();
    this.engine.close();
  }

  private draft(): Draft {
    return { text: this.text.value, files: this.files.value };
  }

  private become({ text, files }: Draft) {
    batch(() => {
      this.text.value = text;
      this.files.value = files;
      this.notice.value = undefined;
    });
    // It is saved before the engine sees it, in case that dies of it.
    void this.save();
    return this.play();
  }

  private async play(): Promise<Fault | undefined> {
    const { text, files } = this.draft();
    const sheet = attempt(() => readSheet(text));
    batch(() => {
      this.sheet.value = sheet ?? this.sheet.value;
      this.isStale.value = !sheet;
    });
    const death = this.engine.death.then(() => undefined);
    const fault = await Promise.race([this.player.reload({ reel: text, files }), death]);
    if (text === this.text.value && files === this.files.value) this.fault.value = fault;
    return fault;
  }

  private async save() {
    const { text, files } = this.draft();
    const turn = ++this.saves;
    this.saving.value = "saving";
    const work = { ...this.work, text, changed: Date.now() };
    const isNew = files !== this.savedFiles;
    this.savedFiles = files;
    try {
      await Promise.all([saveWork(work), isNew && saveFiles(work, files)]);
      if (turn === this.saves) this.saving.value = "saved";
    } catch {
      this.savedFiles = undefined;
      this.saving.value = "failed";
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
