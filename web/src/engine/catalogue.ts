// The demo's catalogue, which the engine writes out when the site is built.

import written from "../../generated/catalogue.json";
import type { Take } from "./show";

export type NumberKind = {
  kind: "number";
  low: number;
  high: number;
  whole: boolean;
  moves: boolean;
  wraps: boolean;
};

export type OptionInfo = { name: string; help: string; default: string } & (
  | NumberKind
  | { kind: "choice"; choices: string[] }
  | { kind: "file"; folder: Folder }
  | { kind: "switch" | "text" | "formula" | "color" | "size" | "time" }
);

export type Folder = "palettes" | "fonts" | "models" | "music" | "pictures" | "text-art";
export type EffectInfo = {
  name: string;
  summary: string;
  hasLesson: boolean;
  options: OptionInfo[];
};
export type TemplateInfo = { name: string; summary: string; reel: string; takes: Take[] };

export type Catalogue = {
  effects: EffectInfo[];
  /** The options that every layer has. */
  layerOptions: OptionInfo[];
  reel: string;
  transitions: string[];
  templates: TemplateInfo[];
  builtIn: Record<Folder, string[]>;
  /** Each built-in palette's colours, as `#rrggbb`. */
  palettes: Record<string, string[]>;
};

export const catalogue = written as Catalogue;
