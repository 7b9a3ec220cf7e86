// A reel as the engine sets it out for the controls. The page never reads a reel's text itself.

import init, { worksheet } from "../../../generated/engine";
import { catalogue, type OptionInfo } from "../../engine/catalogue";
import { compiled } from "../../engine/module";

/** Where a key is written, or would be. With no part, that is the top of the reel. */
export type Address = { part: number | null; scope: string | null; key: string };
/** With no value, the key is left out. */
export type Line = { address: Address; value: string | null };
export type Option = { name: string; value: string; source: Address | null; address: Address };
export type Layer = { effect: string; label: string | null; isCarried: boolean; options: Option[] };
/** One `[[part]]`. Each of its stacks is a part of the show. */
export type Part = { stacks: Layer[][]; unit: string; length: string; transition: string };
export type Field = {
  flag: string;
  /** The comment on its line of `takes`. */
  remark: string | null;
  value: string;
  lines: Line[];
  layers: [part: number, height: number][];
};
/** `unlisted` are the flags that the reel's `takes` says nothing of. They are no part of its form. */
export type Sheet = { parts: Part[]; fields: Field[]; unlisted: Field[]; lines: Line[] };

/** A reel is read on the page's own thread at every keystroke. */
const MAX_CHARACTERS = 100_000;

/** The page edits reels with an engine of its own, which outlives any that plays them. */
export const editorReady = compiled().then((module) => init({ module_or_path: module }));

export function checkLength(characters: number): void {
  if (characters <= MAX_CHARACTERS) return;
  const limit = MAX_CHARACTERS.toLocaleString("en-GB");
  throw new Error(`This reel is too long for the controls, whose limit is ${limit} characters.`);
}

/** One text is often asked for several times running. */
let latest: { text: string; sheet: Sheet } | undefined;

/** Throws if the text isn't a reel, or is too much for the controls. */
export function readSheet(text: string): Sheet {
  checkLength(text.length);
  if (text !== latest?.text) latest = { text, sheet: JSON.parse(worksheet(text)) };
  return latest.sheet;
}

export function atTop(key: string): Address {
  return { part: null, scope: null, key };
}

export function sameAddress(one: Address | null, other: Address): boolean {
  return one?.part === other.part && one.scope === other.scope && one.key === other.key;
}

export function valueAt(sheet: Sheet, address: Address): string | null {
  return sheet.lines.find((line) => sameAddress(line.address, address))?.value ?? null;
}

/** What settings call a layer. */
export function scopeOf(layer: Pick<Layer, "effect" | "label">): string {
  return layer.label ?? layer.effect;
}

export function ownOptions(effect: string): OptionInfo[] {
  return catalogue.effects.find(({ name }) => name === effect)?.options ?? [];
}

/** The lines that name a file or a built-in. */
export function fileLines(sheet: Sheet): Line[] {
  const ofLayer = (layer: Layer) => {
    const infos = ownOptions(layer.effect).filter((info) => info.kind === "file");
    return layer.options.filter(({ name }) => infos.some((info) => info.name === name));
  };
  const options = sheet.parts.flatMap((part) => part.stacks.flat()).flatMap(ofLayer);
  const sources = [atTop("music"), ...options.map((option) => option.source)];
  return sheet.lines.filter((line) => sources.some((source) => sameAddress(source, line.address)));
}

/** Which of the show's parts a `[[part]]` begins with. */
export function placeInShow(sheet: Sheet, part: number): number {
  return sheet.parts.slice(0, part).reduce((count, { stacks }) => count + stacks.length, 0);
}

/** Every reel has a tune and a view, whatever else it takes. */
export function fieldOf(sheet: Sheet, flag: string): Field | undefined {
  const taken = sheet.fields.find((field) => field.flag === flag);
  if (taken || (flag !== "music" && flag !== "view")) return taken;
  const line = { address: atTop(flag), value: valueAt(sheet, atTop(flag)) };
  return { flag, remark: null, value: line.value ?? "", lines: [line], layers: [] };
}
