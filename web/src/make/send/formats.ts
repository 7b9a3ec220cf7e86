// Which kinds of video this browser can make.

import { canEncodeAudio, canEncodeVideo } from "mediabunny";
import { SAMPLE_RATE } from "../../engine/show";
import type { Size, VideoFormat } from "./job";

export const SOUND = { numberOfChannels: 2, sampleRate: SAMPLE_RATE, bitrate: 160_000 };

/** Those that more phones and apps can play come first. */
const FORMATS: Required<VideoFormat>[] = [
  { container: "mp4", video: "avc", audio: "aac" },
  { container: "webm", video: "vp9", audio: "opus" },
  { container: "webm", video: "vp8", audio: "opus" },
  { container: "mp4", video: "avc", audio: "opus" },
];

/** Dithers and sparks need far more than a camera's pictures do. */
export function bitrate({ width, height }: Size, fps: number): number {
  return Math.round(width * height * Math.sqrt(fps));
}

/** The best for each container. If sound is wanted and none can have it, they are silent. */
export async function videoFormats(size: Size, fps: number, withSound: boolean) {
  const [silent, sounding]: [VideoFormat[], VideoFormat[]] = [[], []];
  for (const { container, video, audio } of FORMATS) {
    if (!(await canEncodeVideo(video, { ...size, bitrate: bitrate(size, fps) }))) continue;
    silent.push({ container, video });
    if (withSound && (await canEncodeAudio(audio, SOUND)))
      sounding.push({ container, video, audio });
  }
  const formats = sounding.length > 0 ? sounding : silent;
  return formats.filter((it) => it === formats.find(({ container }) => container === it.container));
}
