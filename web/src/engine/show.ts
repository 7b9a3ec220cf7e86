// What crosses between a page and the engine.

import constants from "../../generated/constants.json";

export const SAMPLE_RATE = constants.sampleRate;
export const MAX_REEL_BYTES = constants.mostReelBytes;
/** In seconds, as for `--start`. */
export const LATEST_START = constants.latestStart;

export type Files = Record<string, Uint8Array>;

/** What to play. With no reel, template or effect, it is the demo's own reel. */
export type Show = {
  /** The text of a reel file. */
  reel?: string;
  template?: string;
  effect?: string;
  /** As the flags of these names: title, text, font, palette, picture, logo, model, music, view. */
  flags?: Record<string, string>;
  /** As `--set`. */
  set?: Record<string, string>;
  /** While this is the same object, nothing is sent or decoded again. */
  files?: Files;
  transparent?: boolean;
};

/** What is wrong with a show. Lines and columns count from 1. */
export type Fault = { message: string; line?: number; column?: number };

/** A flag that a reel routes, and the options that it reaches. */
export type Take = { flag: string; keys: string[] };

export type OutlinePart = {
  name: string;
  start: number;
  seconds: number;
  /** Each is on for the seconds of the part between `from` and `until`. */
  layers: { effect: string; scope: string; from: number; until: number }[];
};

/** One lap of a show. */
export type Outline = {
  seconds: number;
  hasMusic: boolean;
  /** It tells one tune from another. */
  tune: string | null;
  /** In pixels of the 320x200 screen. */
  view: { x: number; y: number; width: number; height: number };
  /** The view's width over its height, as it is seen. */
  aspect: number;
  isTransparent: boolean;
  /** When each bar starts. */
  bars: number[];
  takes: Take[];
  parts: OutlinePart[];
};

export type Status = {
  /** Show time in seconds, which grows from lap to lap. */
  position: number;
  /** Its place in the outline. Keys lead on from a lone part to others that aren't there. */
  part: number;
  /** What that part is called. */
  name: string;
  paused: boolean;
  muted: boolean;
  audible: boolean;
  /** How many seconds are left to make the next part in, unless it is made or waits for a key. */
  timeToRehearse: number | null;
  warnings: string[];
};

/** What a key asks of the page. */
export type KeyRequest = "Quit" | "Fullscreen" | "Crt" | "Screenshot";
