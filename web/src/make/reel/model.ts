// A reel as the engine sets it out for the controls. The page never reads a reel's text itself.

import init, {
  type Address,
  type EditorModel,
  editorModel,
  type Field,
  type Layer,
  type Line,
  type OptionInfo,
} from "../../../generated/engine";
import { catalogue } from "../../engine/catalogue";
import { compiled } from "../../engine/module";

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
let latest: { text: string; model: EditorModel } | undefined;

/** Throws if the text isn't a reel, or is too much for the controls. */
export function readModel(text: string): EditorModel {
  checkLength(text.length);
  if (text !== latest?.text) latest = { text, model: editorModel(text) };
  return latest.model;
}

export function atTop(key: string): Address {
  return { part: null, scope: null, key };
}

export function sameAddress(one: Address | null, other: Address): boolean {
  return one?.part === other.part && one.scope === other.scope && one.key === other.key;
}

export function valueAt(model: EditorModel, address: Address): string | null {
  return model.lines.find((line) => sameAddress(line.address, address))?.value ?? null;
}

/** What settings call a layer. */
export function scopeOf(layer: Pick<Layer, "effect" | "label">): string {
  return layer.label ?? layer.effect;
}

export function ownOptions(effect: string): OptionInfo[] {
  return catalogue.effects.find(({ name }) => name === effect)?.options ?? [];
}

/** The lines that name a file or a built-in. */
export function fileLines(model: EditorModel): Line[] {
  const ofLayer = (layer: Layer) => {
    const infos = ownOptions(layer.effect).filter((info) => info.kind === "file");
    return layer.options.filter(({ name }) => infos.some((info) => info.name === name));
  };
  const options = model.parts.flatMap((part) => part.stacks.flat()).flatMap(ofLayer);
  const sources = [atTop("music"), ...options.map((option) => option.source)];
  return model.lines.filter((line) => sources.some((source) => sameAddress(source, line.address)));
}

/** Which of the show's parts a `[[part]]` begins with. */
export function placeInShow(model: EditorModel, part: number): number {
  return model.parts.slice(0, part).reduce((count, { stacks }) => count + stacks.length, 0);
}

/** Every reel has a tune and a view, whatever else it takes. */
export function fieldOf(model: EditorModel, flag: string): Field | undefined {
  const taken = model.fields.find((field) => field.flag === flag);
  if (taken || (flag !== "music" && flag !== "view")) return taken;
  const line = { address: atTop(flag), value: valueAt(model, atTop(flag)) };
  return { flag, remark: null, value: line.value ?? "", lines: [line], layers: [] };
}
