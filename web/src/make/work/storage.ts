// Every piece of work is kept in this browser's own database, and goes nowhere else.

import { signal } from "@preact/signals";
import { createStore, delMany, getMany, promisifyRequest } from "idb-keyval";
import type { Files } from "../../engine/show";
import { Channel } from "../../player/channel";

export type Work = {
  id: string;
  /** What it is called until it has a title. */
  name: string;
  text: string;
  /** The reel that it began as, which a field can be put back to. */
  origin: string;
  isTransparent?: boolean;
  /** When it was last kept, which is later at each save. What was only looked at has no date. */
  changed?: number;
};
export type Project = { work: Work; files: Files };

// The files are apart from the text, which is saved at every keystroke. They share a store, so
// that one transaction covers both.
// Browsers have work under these names already, so they stay.
const storage = createStore("mode13h", "shelf");
const workKey = (id: string) => ["work", id];
const filesKey = (id: string) => ["files", id];

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function newWork(name: string, origin: string): Work {
  return { id: newId(), name, text: origin, origin };
}

/**
 * Puts a project in the place of `old`, and gives it back as it was kept. If another tab has changed
 * that meanwhile, theirs stays, and this one gets a new id.
 */
function replaceProject(old: Project, { work, files }: Project): Promise<Project> {
  return storage("readwrite", async (store) => {
    const found: Work | undefined = await promisifyRequest(store.get(workKey(old.work.id)));
    const isOurs = found && found.changed === old.work.changed;
    const id = found && !isOurs ? newId() : old.work.id;
    const kept = { ...work, id, changed: Math.max(Date.now(), (found?.changed ?? 0) + 1) };
    if (!isOurs || files !== old.files) store.put(files, filesKey(id));
    store.put(kept, workKey(id));
    await promisifyRequest(store.transaction);
    return { work: kept, files };
  });
}

export async function loadProject(id: string): Promise<Project | undefined> {
  const [work, files] = await getMany([workKey(id), filesKey(id)], storage);
  return work && { work, files };
}

/** The latest comes first. */
export async function listWork(): Promise<Work[]> {
  const every = IDBKeyRange.lowerBound(workKey(""));
  const all: Work[] = await storage("readonly", (store) => promisifyRequest(store.getAll(every)));
  return all.sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
}

export function deleteWork({ id }: Work): Promise<void> {
  return delMany([workKey(id), filesKey(id)], storage);
}

/** Keeps an open piece of work in storage, one save at a time. */
export class Autosave {
  readonly state = signal<"untouched" | "saved" | "saving" | "failed">("untouched");
  /** Tells of the copy that the work goes on as, when another tab has changed it first. */
  readonly copies = new Channel<Work>();
  /** The project that waits its turn. A newer one takes its place. */
  private waiting?: Project;

  /** `kept` is the project as this tab last knew it in storage. */
  constructor(private kept: Project) {}

  async save(project: Project) {
    this.waiting = project;
    if (this.state.value === "saving") return;
    this.state.value = "saving";
    let isWhole = false;
    while (this.waiting) {
      const { work, files } = this.waiting;
      this.waiting = undefined;
      isWhole = await this.write({ work, files });
      // Where there is no room for a new file, there may be for the text.
      if (!isWhole) await this.write({ work, files: this.kept.files });
    }
    this.state.value = isWhole ? "saved" : "failed";
  }

  private async write(project: Project): Promise<boolean> {
    const old = this.kept;
    const kept = await replaceProject(old, project).catch(() => undefined);
    if (!kept) return false;
    this.kept = kept;
    if (kept.work.id !== old.work.id) this.copies.send(kept.work);
    return true;
  }
}
