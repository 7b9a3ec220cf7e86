// Every page fits a small phone.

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
