// Makes one file, away from the page.

import { filesUsed, WebFiles, WebTaping } from "../../../generated/engine";
import { forEngine, startEngine } from "../../engine/reel-session";
import type { Files } from "../../engine/show";
import { attempt, messageOf } from "../trouble";
import { pack } from "../work/archive";
import type { Job, News } from "./job";
import { onePage } from "./page";
import { encodeVideo } from "./video";

const GIF_FPS = 25;

function tell(news: News) {
  postMessage(news);
}

self.onmessage = async ({ data }: MessageEvent<{ job: Job; module: WebAssembly.Module }>) => {
  try {
    startEngine(data.module);
    tell({ file: await make(data.job) });
  } catch (error) {
    tell({ failure: messageOf(error) });
  }
};

async function make(job: Job): Promise<File> {
  const { name, text } = job;
  const file = (content: ArrayBuffer | Uint8Array | string, extension: string, type: string) =>
    new File([content as BlobPart], `${name}.${extension}`, { type });
  const tape = (seconds: number, fps: number) =>
    new WebTaping(text, new WebFiles(forEngine(job.files)), seconds, fps);

  switch (job.kind) {
    case "video": {
      const { container } = job.format;
      const video = await encodeVideo(tape(job.seconds, job.fps), job, (progress) =>
        tell({ progress }),
      );
      return file(video, container, `video/${container}`);
    }
    case "gif": {
      const taping = tape(job.seconds, GIF_FPS);
      for (let frame = 0; frame < taping.frames(); frame++) {
        taping.addToGif(frame, job.scale);
        tell({ progress: frame / taping.frames() });
      }
      return file(taping.endGif(), "gif", "image/gif");
    }
    case "page":
      return file(await onePage({ ...job, files: used(job) }), "html", "text/html");
    case "reel": {
      // A text that is no reel at the moment may yet need any of them.
      const files = attempt(() => used(job)) ?? job.files;
      if (Object.keys(files).length === 0) return file(text, "toml", "application/toml");
      return file(pack(name, text, files), "zip", "application/zip");
    }
  }
}

/** A photo that was tried and then replaced must not be sent along. */
function used({ text, files }: Job): Files {
  const names = filesUsed(text, forEngine(files));
  return Object.fromEntries(Object.entries(files).filter(([name]) => names.includes(name)));
}
