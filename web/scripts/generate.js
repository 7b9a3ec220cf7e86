// Asks the engine for all that the pages need to know before it runs, and writes that to generated/.

import { readFileSync, writeFileSync } from "node:fs";
import * as engine from "../generated/engine.js";
import { webFont } from "./web-font.js";

const path = (name) => new URL(`../generated/${name}`, import.meta.url);

engine.initSync({ module: readFileSync(path("engine_bg.wasm")) });

const catalogue = engine.catalogue();
writeFileSync(path("catalogue.json"), catalogue);
writeFileSync(path("lessons.json"), engine.lessons());
writeFileSync(path("constants.json"), engine.constants());

for (const [name, font] of Object.entries(JSON.parse(engine.fonts()))) {
  writeFileSync(path(`${name}.otf`), webFont(name, font));
}

const shades = Object.entries(JSON.parse(catalogue).palettes).flatMap(([name, colors]) =>
  colors.map((color, place) => `--${name}-${place}: ${color};`),
);
writeFileSync(path("palettes.css"), `:root {\n${shades.join("\n")}\n}\n`);
