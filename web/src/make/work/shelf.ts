// Every piece of work is kept in this browser's own database, and goes nowhere else.

import { createStore, del, get, set, values } from "idb-keyval";
import type { Files } from "../../engine/show";

export type Work = {
  id: string;
  /** What it is called until it has a title. */
  name: string;
  text: string;
  /** The reel that it began as, which a field can be put back to. */
  origin: string;
  /** When it was last changed. A template that was only looked at has no date. */
  changed?: number;
};

// The files are apart from the text, which is saved at every keystroke.
const reels = createStore("mode13h-reels", "reels");
const files = createStore("mode13h-files", "files");

export function newWork(name: string, origin: string): Work {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, name, text: origin, origin };
}

export function saveWork(work: Work): Promise<void> {
  return set(work.id, work, reels);
}

export function saveFiles(work: Work, its: Files): Promise<void> {
  return set(work.id, its, files);
}

export function loadWork(id: string): Promise<Work | undefined> {
  return get(id, reels);
}

export async function loadFiles(work: Work): Promise<Files> {
  return (await get(work.id, files)) ?? {};
}

/** The latest comes first. */
export async function listWork(): Promise<Work[]> {
  const all = await values<Work>(reels);
  return all.sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
}

export async function deleteWork(work: Work): Promise<void> {
  await Promise.all([reels, files].map((store) => del(work.id, store)));
}
