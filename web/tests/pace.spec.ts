// The pace of frames. The tests refresh the display themselves, so the machine's speed plays no part.

import type { Page } from "@playwright/test";
import { FrameQueue } from "../src/player/frame-queue";
import { expect, pack, test } from "./support";

declare const display: {
  /** Refreshes once the engine has done all that it can, and gives the show time on the canvas. */
  refresh(): Promise<number>;
  /** Lets the engine make the next part, if it has been asked to. */
  release?: () => void;
};

const TWO_PARTS = `
[[part]]
effect = "plasma"
seconds = 4

[[part]]
effect = "fire"
seconds = 4
`;

function takeOverDisplay(): void {
  let [now, unanswered] = [0, 0];
  const waiting: FrameRequestCallback[] = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.cancelAnimationFrame = () => {};
  const heard = new Set<Worker>();
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (!heard.has(this)) this.addEventListener("message", () => unanswered--);
    heard.add(this);
    const send = () => {
      if (message.call) unanswered++;
      postMessage.call(this, message);
    };
    if (message.call?.name === "precalculate") display.release = send;
    else send();
  };
  const settle = async () => {
    do await new Promise((done) => setTimeout(done));
    while (unanswered > 0);
  };
  const refresh = async () => {
    await settle();
    now += 1000 / 60;
    for (const callback of waiting.splice(0)) callback(now);
    await settle();
    return Number(document.querySelector<HTMLElement>(".screen > canvas")?.dataset.position);
  };
  Object.assign(window, { display: { refresh } });
}

/** Plays until the engine is asked to make the second part, and gives the show time then. */
async function playUntilPrecalc(page: Page): Promise<number> {
  await page.addInitScript(takeOverDisplay);
  await page.goto(`play.html#reel=${pack(TWO_PARTS)}`);
  await expect.poll(() => page.evaluate(() => display.refresh())).toBeGreaterThan(0);
  const position = await page.evaluate(async () => {
    for (;;) {
      const position = await display.refresh();
      if (display.release || position > 4) return position;
    }
  });
  expect(position).toBeLessThan(3.5);
  return position;
}

const refreshes = (page: Page, count: number) =>
  page.evaluate(async (count) => {
    const positions = [];
    while (positions.length < count) positions.push(await display.refresh());
    return positions;
  }, count);

function expectEven(start: number, positions: number[]): void {
  for (const [at, position] of positions.entries())
    expect(position, `refresh ${at}`).toBeCloseTo(start + (at + 1) / 60, 2);
}

test("the picture moves evenly while the next part takes a quarter of a second", async ({
  page,
}) => {
  const start = await playUntilPrecalc(page);
  const meanwhile = await refreshes(page, 15);
  await page.evaluate(() => display.release?.());
  const positions = [...meanwhile, ...(await refreshes(page, 200))];
  expect(positions.at(-1)).toBeGreaterThan(4);
  expectEven(start, positions);
});

test("a key that doesn't move the show skips no frame", async ({ page }) => {
  const start = await playUntilPrecalc(page);
  await page.evaluate(() => display.release?.());
  await page.getByRole("application").press("h");
  expectEven(start, await refreshes(page, 40));
});

test("a new size skips no frame", async ({ page }) => {
  const start = await playUntilPrecalc(page);
  await page.evaluate(() => display.release?.());
  // By now the queue is back to its usual length.
  const positions = await refreshes(page, 30);
  for (let width = 600; width < 700; width += 10) {
    await page.setViewportSize({ width, height: 720 });
    positions.push(...(await refreshes(page, 1)));
  }
  expectEven(start, positions);
});

test("the next part's key doesn't wait behind the frames that were drawn ahead", async ({
  page,
}) => {
  await playUntilPrecalc(page);
  await page.evaluate(() => display.release?.());
  await page.getByRole("application").press("Space");
  const [first] = await refreshes(page, 1);
  expect(first).toBeGreaterThanOrEqual(4);
  expect(first).toBeLessThan(4.1);
});

/** The show times that a queue of three frames gives to refreshes at these times. */
function shownAt(times: number[], maxFps = 110): number[] {
  const queue = new FrameQueue<number>(maxFps);
  let position = 0;
  return times.flatMap((now) => {
    while (queue.length < 3) {
      position += queue.nextStep();
      queue.add(position);
    }
    return queue.frameFor(now) ?? [];
  });
}

/** Ten seconds of refreshes, to the millisecond, as some browsers give them. */
const tenSeconds = (rate: number) =>
  Array.from({ length: 10 * rate + 1 }, (_, at) => Math.round((1000 * at) / rate) / 1000);

test("a display of any rate gets 60 frames a second if it can show them, and keeps time", () => {
  for (const rate of [30, 50, 60, 75, 90, 100, 120, 144, 165, 240]) {
    const shown = shownAt(tenSeconds(rate));
    expect(shown.length / 10, `${rate} Hz`).toBeGreaterThanOrEqual(Math.min(rate, 60));
    expect(shown.length / 10, `${rate} Hz`).toBeLessThan(101);
    expect(Math.abs((shown.at(-1) ?? 0) - 10), `${rate} Hz`).toBeLessThan(0.06);
  }
});

test("a small picture gets fewer frames, and keeps time too", () => {
  const shown = shownAt(tenSeconds(120), 35);
  expect(shown).toHaveLength(301);
  expect(Math.abs((shown.at(-1) ?? 0) - 10)).toBeLessThan(0.06);
});

test("missed refreshes are made up for, but a long stall is dropped", () => {
  const without = (count: number) => tenSeconds(60).filter((_, at) => at < 99 || at >= 99 + count);
  expect(shownAt(without(6)).at(-1)).toBeCloseTo(10, 2);
  expect(shownAt(without(179)).at(-1)).toBeCloseTo(10 - 3 + 0.25, 2);
});
