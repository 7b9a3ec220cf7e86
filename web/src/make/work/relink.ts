// A reel from a desktop may know a file by its whole path. Here it has only its name.

import type { Files } from "../../engine/show";
import { fileLines, type Line, readSheet } from "../reel/sheet";
import { attempt } from "../trouble";
import { leaf, safe } from "./names";

/** The lines that mend a reel's lost files. `found` leads from a file's name to where it is kept. */
export function relinked(text: string, files: Files, found: Map<string, string>): Line[] {
  const byLeaf = new Map([...found].map(([name, path]) => [leaf(name), path]));
  const lines = attempt(() => fileLines(readSheet(text))) ?? [];
  return lines.flatMap(({ address, value }) => {
    const path = value && !Object.hasOwn(files, value) && byLeaf.get(safe(leaf(value)));
    return path ? [{ address, value: path }] : [];
  });
}
