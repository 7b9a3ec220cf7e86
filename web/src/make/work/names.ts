// What the user's files are called within a piece of work.

import type { Line } from "../../../generated/engine";
import type { Files } from "../../engine/show";
import { attempt } from "../errors";
import { fileLines, readModel } from "../reel/model";

export function leaf(path: string): string {
  return path.replace(/^.*[/\\]/, "");
}

export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

/** A name that any desktop can save, and that can't be taken for a built-in's. */
export function safe(name: string): string {
  const plain = name.replace(/[\p{Cc}/\\:*?"<>|]/gu, "_").replace(/^\./, "_");
  return plain.includes(".") ? plain : `${plain}.dat`;
}

/** A name that no file or folder among these has. Phones call every photo `image.jpg`. */
export function freeName(name: string, paths: string[]): string {
  const taken = paths.map((path) => path.toLowerCase().split("/")[0]);
  let free = name;
  for (let count = 2; taken.includes(free.toLowerCase()); count++) {
    free = name.replace(/(?=\.[^.]*$)|$/, `-${count}`);
  }
  return free;
}

/**
 * The lines that mend a reel's lost files: one from a desktop may know a file by its whole path.
 * `found` leads from a file's name to where it is kept.
 */
export function relinked(text: string, files: Files, found: Map<string, string>): Line[] {
  const byLeaf = new Map([...found].map(([name, path]) => [leaf(name), path]));
  const lines = attempt(() => fileLines(readModel(text))) ?? [];
  return lines.flatMap(({ address, value }) => {
    const path = value && !Object.hasOwn(files, value) && byLeaf.get(safe(leaf(value)));
    return path ? [{ address, value: path }] : [];
  });
}
