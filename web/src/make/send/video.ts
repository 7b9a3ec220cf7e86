// The engine's frames and sound, through the browser's own encoders.

import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import type { WebExporter } from "../../../generated/engine";
import { SAMPLE_RATE } from "../../engine/show";
import { bitrate, SOUND } from "./formats";
import type { Order } from "./job";

export async function encodeVideo(
  exporter: WebExporter,
  { format, size, fps }: Order & { kind: "video" },
  onProgress: (share: number) => void,
): Promise<ArrayBuffer> {
  const output = new Output({
    format:
      format.container === "mp4"
        ? new Mp4OutputFormat({ fastStart: "in-memory" })
        : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const pictures = new VideoSampleSource({ codec: format.video, bitrate: bitrate(size, fps) });
  output.addVideoTrack(pictures, { frameRate: fps });
  const samples = format.audio ? exporter.sound() : new Int16Array();
  const sound =
    format.audio && new AudioSampleSource({ codec: format.audio, bitrate: SOUND.bitrate });
  if (sound) output.addAudioTrack(sound);
  await output.start();

  const frames = exporter.frames();
  for (let frame = 0; frame < frames; frame++) {
    const picture = new VideoSample(exporter.picture(size.width, size.height), {
      format: "BGRX",
      codedWidth: size.width,
      codedHeight: size.height,
      timestamp: frame / fps,
      duration: 1 / fps,
    });
    await pictures.add(picture);
    picture.close();
    // The sound goes in a second at a time, so that the two tracks are woven together.
    if (sound && frame % fps === 0) {
      const second = frame / fps;
      const data = samples.slice(second * SAMPLE_RATE * 2, (second + 1) * SAMPLE_RATE * 2);
      const { numberOfChannels, sampleRate } = SOUND;
      const block = new AudioSample({
        data,
        format: "s16",
        numberOfChannels,
        sampleRate,
        timestamp: second,
      });
      await sound.add(block);
      block.close();
    }
    onProgress(frame / frames);
  }
  await output.finalize();
  if (!output.target.buffer) throw new Error("The video came out empty.");
  return output.target.buffer;
}
