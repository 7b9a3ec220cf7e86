// Takes in the files that are chosen or dropped, and puts each where it belongs.

import { kindOfFile, textOfFile } from "../../../generated/engine";
import type { Files } from "../../engine/show";
import { appendPart, type Edit, fill, reelOf, write } from "../reel/edits";
import { fieldOf, fileLines, readSheet } from "../reel/sheet";
import { attempt, messageOf } from "../trouble";
import { isArchive, MOST_BYTES, unpack } from "./archive";
import { convert, type NamedBytes } from "./convert";
import { newWork, type Work } from "./shelf";
import type { Studio } from "./studio";

/** The option that takes a file, and the effect that shows one by itself. */
type Kind = { option: string; viewer: string | null };
/** Somewhere for a file to go. */
export type Slot = { option: string; put: (name: string) => Edit };
export type Opened = { work: Work; files: Files };

/** A file's kind shows in its first bytes. Those that are known by their length are shorter. */
const SNIFFED = 100_003;

/** A reel among the files is a piece of work of its own, and the rest are its files. */
export async function openReel(dropped: File[]): Promise<Opened | undefined> {
  const isReel = async (file: File) =>
    isArchive(file.name) || (await sniff(file))?.option === "reel";
  const verdicts = await Promise.all(dropped.map(isReel));
  const chosen = dropped[verdicts.indexOf(true)];
  if (!chosen) return;
  const all = (await Promise.all(dropped.map(read))).flatMap(({ name, bytes }) =>
    isArchive(name) ? Object.entries(unpack(name, bytes)) : [[name, bytes] as const],
  );
  const isIt = (name: string) =>
    isArchive(chosen.name) ? /\.toml$/i.test(name) : name === safe(chosen.name);
  const [name, bytes] = all.find(([name]) => isIt(name)) ?? ["", new Uint8Array()];
  const files = Object.fromEntries(all.filter(([other]) => other !== name));
  const text = Object.keys(files).reduce(
    (text, file) => (relinking(text, file, files) ?? ((same) => same))(text),
    textOfFile(name, bytes),
  );
  return { work: { ...newWork(name.replace(/\.[^.]*$/, ""), text), changed: Date.now() }, files };
}

/** An empty reel that suits the first of these files. */
export async function workFor(dropped: File[]): Promise<Work> {
  for (const file of dropped) {
    const viewer = (await identify(file).catch(() => undefined))?.kind.viewer;
    if (viewer) return newWork(file.name.replace(/\.[^.]*$/, ""), reelOf(viewer));
  }
  await Promise.all(dropped.map(identify));
  throw new Error("None of these files can be shown.");
}

/** Without a slot, each file goes to the first place that the reel has for its kind. */
export async function takeIn(studio: Studio, dropped: File[], slot?: Slot) {
  try {
    const { main, companions } = await sortOut(dropped);
    const beside = Object.fromEntries(companions.map(({ name, bytes }) => [name, bytes]));
    for (const file of slot ? main.slice(0, 1) : main) {
      studio.reading.value = file.name;
      await takeOne(studio, file, beside, slot);
    }
  } catch (error) {
    studio.notice.value = messageOf(error);
  } finally {
    studio.reading.value = undefined;
  }
}

/** Whatever comes with a model is taken to be its materials and textures. */
async function sortOut(dropped: File[]) {
  const kinds = await Promise.all(dropped.map(sniff));
  const isMain = (_: File, place: number) =>
    ["model", "music"].includes(kinds[place]?.option ?? "");
  if (!kinds.some((kind) => kind?.option === "model")) return { main: dropped, companions: [] };
  const others = dropped.filter((file, place) => !isMain(file, place));
  return { main: dropped.filter(isMain), companions: await Promise.all(others.map(read)) };
}

async function takeOne(studio: Studio, file: File, beside: Files, chosen?: Slot) {
  const { named, kind } = chosen
    ? { named: await read(file), kind: undefined }
    : await identify(file);
  const slot = chosen ?? slotFor(studio, named.name, kind);
  const refusal = await tryOut(studio, named, beside, slot);
  if (!refusal) return;
  const converted = await convert(file, slot.option);
  if (!converted || (await tryOut(studio, converted, beside, slot))) throw new Error(refusal);
}

/** Gives the engine's reason if it can't read the file, and then leaves the work as it was. */
async function tryOut(studio: Studio, named: NamedBytes, beside: Files, slot: Slot) {
  const name = freeName(safe(named.name), studio.files.value);
  const files = { ...studio.files.value, ...beside, [name]: named.bytes };
  const fault = await studio.edit(slot.put(name), undefined, files);
  if (!fault?.message.includes(name)) return;
  studio.retract(files);
  return fault.message;
}

function slotFor(studio: Studio, name: string, kind?: Kind): Slot {
  const { option = "", viewer } = kind ?? {};
  const put = (kept: string) => (text: string) => {
    const sheet = readSheet(text);
    const layers = sheet.parts.flatMap((part) => part.stacks.flat());
    const taker = layers.flatMap((layer) => layer.options).find((it) => it.name === option);
    const edit =
      relinking(text, name, studio.files.value, kept) ??
      (fieldOf(sheet, option) && fill(option, kept)) ??
      (taker && write({ address: taker.address, value: kept })) ??
      (viewer ? appendPart(viewer, option, kept) : undefined);
    return edit?.(text) ?? text;
  };
  return { option, put };
}

/** A reel from a desktop may know a file by its whole path. Here it has only its name. */
function relinking(text: string, name: string, files: Files, kept = name): Edit | undefined {
  const lines = attempt(() => fileLines(readSheet(text))) ?? [];
  const lost = lines.filter(
    ({ value }) => value && !Object.hasOwn(files, value) && safe(leaf(value)) === leaf(name),
  );
  if (lost.length > 0) return write(...lost.map(({ address }) => ({ address, value: kept })));
}

/** Throws the desktop's message, unless the engine or the browser can read the file. */
async function identify(file: File): Promise<{ named: NamedBytes; kind: Kind }> {
  const named = await read(file);
  try {
    return { named, kind: kindOf(named) };
  } catch (refusal) {
    const converted = await convert(file);
    if (!converted) throw refusal;
    return { named: converted, kind: kindOf(converted) };
  }
}

async function sniff(file: File): Promise<Kind | undefined> {
  const bytes = new Uint8Array(await file.slice(0, SNIFFED).arrayBuffer());
  return attempt(() => kindOf({ name: file.name, bytes }));
}

function kindOf({ name, bytes }: NamedBytes): Kind {
  return JSON.parse(kindOfFile(name, bytes.subarray(0, SNIFFED)));
}

async function read(file: File): Promise<NamedBytes> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name}: it is over the limit of 256 MB`);
  return { name: safe(file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
}

function leaf(path: string): string {
  return path.replace(/^.*[/\\]/, "");
}

/** A name that any desktop can save, and that can't be taken for a built-in's. */
function safe(name: string): string {
  const plain = name.replace(/[\p{Cc}/\\:*?"<>|]/gu, "_").replace(/^\./, "_");
  return plain.includes(".") ? plain : `${plain}.dat`;
}

/** Phones call every photo `image.jpg`. */
function freeName(name: string, files: Files): string {
  const taken = Object.keys(files).map((name) => name.toLowerCase());
  let free = name;
  for (let count = 2; taken.includes(free.toLowerCase()); count++) {
    free = name.replace(/(?=\.[^.]*$)/, `-${count}`);
  }
  return free;
}
