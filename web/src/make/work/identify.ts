// Reads a file that was chosen or dropped, and finds out what it is.

import { kindOfFile } from "../../../generated/engine";
import { attempt } from "../trouble";
import { MAX_BYTES } from "./archive";
import { convert, type NamedBytes } from "./convert";
import { safe } from "./names";

/** The option that takes a file, and the effect that shows one by itself. */
export type Kind = { option: string; viewer: string | null };

/** A file's kind shows in its first bytes. Those that are known by their length are shorter. */
const SNIFFED = 100_003;

export async function read(file: File): Promise<NamedBytes> {
  if (file.size > MAX_BYTES) throw new Error(`${file.name}: it is over the limit of 256 MB`);
  return { name: safe(file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Throws the desktop's message, unless the engine or the browser can read the file. */
export async function identify(file: File): Promise<{ named: NamedBytes; kind: Kind }> {
  const named = await read(file);
  try {
    return { named, kind: kindOf(named) };
  } catch (refusal) {
    const converted = await convert(file);
    if (!converted) throw refusal;
    return { named: converted, kind: kindOf(converted) };
  }
}

/** The option that takes a file, if the engine knows of one. Only its start is read. */
export async function sniff(file: File): Promise<string | undefined> {
  const bytes = new Uint8Array(await file.slice(0, SNIFFED).arrayBuffer());
  return attempt(() => kindOf({ name: file.name, bytes }))?.option;
}

function kindOf({ name, bytes }: NamedBytes): Kind {
  return JSON.parse(kindOfFile(name, bytes.subarray(0, SNIFFED)));
}
