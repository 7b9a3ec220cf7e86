// Good links, damaged as chat programs and people damage them. MUTATIONS says how many to try.

import { createHash } from "node:crypto";
import { inflateRawSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, pack, pictureOf, pixelsOf, storedLinks, test } from "./support";

const COUNT = Number(process.env.MUTATIONS ?? 15);
const ESCAPES = ["%", "%2", "%zz", "%00", "%C3", "%ED%A0%80", "%2525", "&amp;", "#", " ", "+", "="];

/** Gives a whole number below `limit`. */
type Dice = (limit: number) => number;
type Mutation = (text: string, dice: Dice) => string;

/** Changes a few characters that stand together. */
const somewhere =
  (change: Mutation): Mutation =>
  (text, dice) => {
    const from = dice(text.length);
    const to = from + 1 + dice(12);
    return text.slice(0, from) + change(text.slice(from, to), dice) + text.slice(to);
  };
const cut: Mutation = (text, dice) => text.slice(0, 1 + dice(text.length));
const flipped = somewhere(
  (run, dice) => String.fromCharCode(run.charCodeAt(0) ^ (1 << dice(7))) + run.slice(1),
);
const doubled = somewhere((run) => run + run);
const escaped = somewhere((run, dice) =>
  dice(2) ? encodeURIComponent(run) : ESCAPES[dice(ESCAPES.length)] + run,
);
/** Damage to a packed reel seldom gets past the unpacking, so this does it to the reel's text. */
const inside: Mutation = (link, dice) => {
  const mutate = dice(2) ? flipped : doubled;
  const packed = /reel=([\w-]+)/.exec(link)?.[1];
  if (!packed) return mutate(link, dice);
  const reel = inflateRawSync(Buffer.from(packed, "base64url")).toString();
  return link.replace(packed, pack(mutate(reel, dice)));
};
const MUTATIONS = [cut, flipped, doubled, escaped, inside];

function mutant(seed: number): string {
  let throws = 0;
  const dice: Dice = (limit) =>
    createHash("sha256").update(`${seed} ${throws++}`).digest().readUInt32BE() % limit;
  const links = storedLinks();
  return MUTATIONS[seed % MUTATIONS.length]?.(links[dice(links.length)]?.link ?? "", dice) ?? "";
}

/** A digest of the picture that a page shows, whatever its size, or nothing if it has a message. */
async function outcome(page: Page, address: string): Promise<string | undefined> {
  await page.goto("about:blank");
  await page.goto(address);
  const [message, picture] = [page.getByRole("alert"), pictureOf(page)];
  await expect(
    message.or(picture.and(page.locator("[data-frames]"))).first(),
    address,
  ).toBeVisible();
  if (await message.isVisible()) {
    await expect(message, address).not.toContainText(/has stopped|unreachable|undefined|TypeError/);
    return;
  }
  const { data, width, height } = await pixelsOf(picture);
  const samples = Uint32Array.from({ length: 320 * 200 }, (_, place) => {
    const [x, y] = [((place % 320) * width) / 320, (Math.floor(place / 320) * height) / 200];
    return data.readUInt32BE(4 * (Math.floor(y) * width + Math.floor(x)));
  });
  return createHash("sha256").update(samples).digest("hex");
}

test.use({ reducedMotion: "reduce", viewport: { width: 390, height: 400 } });

test("a damaged link gets a message, or the same picture in both pages", async ({ page }) => {
  test.setTimeout(COUNT * 30_000);
  let pictures = 0;
  for (let seed = 0; seed < COUNT; seed++) {
    const link = mutant(seed);
    const played = await outcome(page, `play.html#${link}`);
    const made = await outcome(page, `make.html#${link}`);
    if (!played) continue;
    expect.soft(made, link).toBe(played);
    pictures++;
  }
  console.log(`${COUNT} links gave ${pictures} pictures and ${COUNT - pictures} messages.`);
  expect(pictures).toBeGreaterThan(0);
  expect(pictures).toBeLessThan(COUNT);
});
