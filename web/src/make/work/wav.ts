// Apart from the rest, so that its library is fetched only by those who need it.

import { AudioBufferSource, BufferTarget, Output, WavOutputFormat } from "mediabunny";

export async function wavOf(sound: AudioBuffer): Promise<ArrayBuffer | null> {
  const output = new Output({ format: new WavOutputFormat(), target: new BufferTarget() });
  const source = new AudioBufferSource({ codec: "pcm-s16" });
  output.addAudioTrack(source);
  await output.start();
  await source.add(sound);
  await output.finalize();
  return output.target.buffer;
}
