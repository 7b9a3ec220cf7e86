// Every page fits a small phone.

import { PNG } from "pngjs";
import { expect, test } from "./support";

test.use({ viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true });

for (const address of [
  "index.html",
  "learn.html",
  "learn.html#formula",
  "play.html",
  "make.html#template=birthday",
]) {
  test(`${address} needs no sideways scrolling`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(address);
    await expect(page.locator("canvas[data-frames]").first()).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
}

test("a card's light fills an upright phone, and its controls stay in sight", async ({ page }) => {
  await page.goto("play.html#effect=fill&palette=%23ff0000&paused");
  await expect(page.locator(".transport")).toHaveCSS("opacity", "1");
  const clip = { x: 250, y: 40, width: 1, height: 1 };
  const redAbove = async () => PNG.sync.read(await page.screenshot({ clip })).data[0];
  await expect.poll(redAbove).toBeGreaterThan(80);
});
