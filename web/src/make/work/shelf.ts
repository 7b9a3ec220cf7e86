// Every piece of work is kept in this browser's own database, and goes nowhere else.

import { createStore, delMany, getMany, promisifyRequest } from "idb-keyval";
import type { Files } from "../../engine/show";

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
export type Piece = { work: Work; files: Files };

// The files are apart from the text, which is saved at every keystroke. They share a store, so
// that one transaction covers both.
const shelf = createStore("mode13h", "shelf");
const workKey = (id: string) => ["work", id];
const filesKey = (id: string) => ["files", id];

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function newWork(name: string, origin: string): Work {
  return { id: newId(), name, text: origin, origin };
}

/**
 * Puts a piece in the place of `old`, and gives it back as it was kept. If another tab has changed
 * that meanwhile, theirs stays, and this one gets a new id.
 */
export function replacePiece(old: Piece, { work, files }: Piece): Promise<Piece> {
  return shelf("readwrite", async (store) => {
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

export async function loadPiece(id: string): Promise<Piece | undefined> {
  const [work, files] = await getMany([workKey(id), filesKey(id)], shelf);
  return work && { work, files };
}

/** The latest comes first. */
export async function listWork(): Promise<Work[]> {
  const every = IDBKeyRange.lowerBound(workKey(""));
  const all: Work[] = await shelf("readonly", (store) => promisifyRequest(store.getAll(every)));
  return all.sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
}

export function deleteWork({ id }: Work): Promise<void> {
  return delMany([workKey(id), filesKey(id)], shelf);
}
