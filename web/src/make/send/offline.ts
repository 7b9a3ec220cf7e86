// Plays what page.ts has packed into the same HTML file.

import { strFromU8, unzipSync } from "fflate";
import { provideWasm } from "../../engine/module";
import { mountPlay } from "../../play/mount";

const binary = atob(document.getElementById("cargo")?.textContent ?? "");
const bytes = new Uint8Array(binary.length).map((_, place) => binary.charCodeAt(place));
const { engine = new Uint8Array(), reel = new Uint8Array(), ...rest } = unzipSync(bytes);
const files = Object.entries(rest)
  .filter(([path]) => path.startsWith("files/"))
  .map(([path, bytes]) => [path.slice("files/".length), bytes]);

provideWasm(engine as BufferSource);
mountPlay(document.body.appendChild(document.createElement("div")), {
  show: { reel: strFromU8(reel), files: Object.fromEntries(files) },
});
