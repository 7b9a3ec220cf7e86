// A phone's photos and recordings may be in formats that only the browser can decode.

import { SAMPLE_RATE } from "../../engine/show";
import { stem } from "./names";

export type NamedBytes = { name: string; bytes: Uint8Array };

/** Far more than a 320x200 screen can show, even when it zooms in. */
const LONGEST_SIDE = 1280;

/** The same picture as a PNG, or the same sound as a WAV, if the browser can decode it as that. */
export async function convert(file: File, option?: string): Promise<NamedBytes | undefined> {
  const ways = [
    { makes: "picture", name: `${stem(file.name)}.png`, decode: toPng },
    { makes: "music", name: `${stem(file.name)}.wav`, decode: toWav },
  ];
  for (const { name, decode } of ways.filter(({ makes }) => makes === (option ?? makes))) {
    const buffer = await decode(file).catch(() => undefined);
    if (buffer) return { name, bytes: new Uint8Array(buffer) };
  }
}

async function toPng(file: File): Promise<ArrayBuffer> {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d");
  if (!context) throw new Error("there is no canvas");
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  return (await canvas.convertToBlob({ type: "image/png" })).arrayBuffer();
}

async function toWav(file: File): Promise<ArrayBuffer | null> {
  const context = new OfflineAudioContext(2, 1, SAMPLE_RATE);
  const sound = await context.decodeAudioData(await file.arrayBuffer());
  const { wavOf } = await import("./wav");
  return wavOf(sound);
}
