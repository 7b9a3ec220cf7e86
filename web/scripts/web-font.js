// Makes one of the demo's bitmap fonts into a font that a page can use.

import opentype from "opentype.js";

/** A pixel's side, in font units. */
const PIXEL = 64;

/** The site's own words need no more, and the browser has other fonts for the user's. */
const WANTED = /[ -~·×…‘’“”←→]/;

/** At a `font-size` of the font's height, a pixel of the font is a pixel of the page. */
export function webFont({ name, height, glyphs }) {
  const capital = glyphs.find((glyph) => glyph.character === "H");
  const lastInk = capital.pixels.findLastIndex((index) => index !== 0);
  const baseline = capital.y + Math.floor(lastInk / capital.width) + 1;
  const outlined = glyphs
    .filter((glyph) => WANTED.test(glyph.character))
    .map((glyph) => {
      const unicode = glyph.character.codePointAt(0);
      const [advanceWidth, path] = [glyph.advance * PIXEL, outline(glyph, baseline)];
      return new opentype.Glyph({ name: `u${unicode}`, unicode, advanceWidth, path });
    });
  const missing = { name: ".notdef", advanceWidth: PIXEL, path: new opentype.Path() };
  const font = new opentype.Font({
    familyName: `mode13h ${name}`,
    styleName: "Regular",
    unitsPerEm: height * PIXEL,
    ascender: baseline * PIXEL,
    descender: (baseline - height) * PIXEL,
    glyphs: [new opentype.Glyph(missing), ...outlined],
  });
  return new Uint8Array(font.toArrayBuffer());
}

/** A rectangle for each run of ink in each row. */
function outline({ x, y, width, pixels }, baseline) {
  const path = new opentype.Path();
  const ink = pixels.map((index) => (index === 0 ? "." : "#")).join("");
  for (let row = 0; row * width < ink.length; row++) {
    const top = (baseline - y - row) * PIXEL;
    for (const run of ink.slice(row * width, (row + 1) * width).matchAll(/#+/g)) {
      const left = (x + run.index) * PIXEL;
      const right = left + run[0].length * PIXEL;
      path.moveTo(left, top);
      path.lineTo(left, top - PIXEL);
      path.lineTo(right, top - PIXEL);
      path.lineTo(right, top);
      path.close();
    }
  }
  return path;
}
