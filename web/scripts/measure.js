// Prints the built site's size and speed. Run it on a quiet machine, and under `taskset -c 0` for one core.
// An argument says how many seconds of the show to watch, where a whole lap is too long.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { initSync, WebFiles, WebSession } from "../generated/engine.js";

const FPS = 60;

const lap = measureEngine();
const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await measureOpening(page, server.resolvedUrls.local[0]);
  await measurePlaying(page, Number(process.argv[2] ?? lap));
} finally {
  await browser.close();
  await server.close();
}

/** A lap of the show with no browser, in processor time, which a busy machine changes little. */
function measureEngine() {
  initSync({ module: readFileSync(new URL("../generated/engine_bg.wasm", import.meta.url)) });
  const session = new WebSession("{}", new WebFiles([]));
  const { seconds } = JSON.parse(session.outline());
  const costs = Array.from({ length: Math.floor(seconds * FPS) }, (_, frame) => {
    const before = process.cpuUsage();
    session.seek(frame / FPS);
    session.refresh();
    session.sight();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  const mean = costs.reduce((sum, cost) => sum + cost) / costs.length;
  const slow = costs.filter((cost) => cost > 1000 / FPS).length;
  const worst = Math.max(...costs.slice(1));
  console.log(`The engine takes ${mean.toFixed(2)} ms of processor time a frame.`);
  console.log(`${slow} of ${costs.length} frames take over 1/${FPS} s.`);
  console.log(
    `After the first, the worst takes ${worst.toFixed(0)} ms, at ${(costs.indexOf(worst) / FPS).toFixed(1)} s.`,
  );
  return seconds;
}

async function measureOpening(page, address) {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.addInitScript(() => {
    new MutationObserver(() => {
      window.firstFrame ??= performance.now();
    }).observe(document, { subtree: true, attributeFilter: ["data-frames"] });
  });
  await page.goto(`${address}index.html`);
  const firstFrame = await page.waitForFunction(() => window.firstFrame, undefined, { timeout: 0 });
  const files = fetched.filter((file) => file.startsWith(address));
  const read = (file) =>
    readFileSync(new URL(`../dist/${file.slice(address.length)}`, import.meta.url));
  const bytes = files.reduce((sum, file) => sum + gzipSync(read(file)).length, 0);
  console.log(`The first frame comes after ${(await firstFrame.jsonValue()).toFixed(0)} ms,`);
  console.log(`and ${(bytes / 1e6).toFixed(2)} MB gzipped in ${files.length} files.`);
}

async function measurePlaying(page, seconds) {
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.sound ??= { gaps: [], began: when, end: when };
      const isLate = when < this.context.currentTime;
      if (isLate || Math.abs(when - window.sound.end) > 1e-6)
        window.sound.gaps.push(when - window.sound.began);
      window.sound.end = when + this.buffer.duration;
      start.call(this, when);
    };
  });
  await page.getByRole("button", { name: "Tap for sound" }).click();
  await page.waitForFunction(() => window.sound, undefined, { timeout: 0 });
  const { frames, gaps } = await page.evaluate(async (seconds) => {
    const { dataset } = document.querySelector("canvas");
    const before = Number(dataset.frames);
    await new Promise((done) => setTimeout(done, seconds * 1000));
    return { frames: Number(dataset.frames) - before, gaps: window.sound.gaps };
  }, seconds);
  console.log(
    `Over ${seconds.toFixed(0)} s with sound, it shows ${(frames / seconds).toFixed(1)} frames a second.`,
  );
  console.log(`Gaps in the sound: ${gaps.map((at) => `${at.toFixed(1)} s`).join(", ") || "none"}.`);
}
