import { imageOf } from "./paint";
import type { Player } from "./player";

const SCALE = 2;

/** Downloads the picture as a PNG file. */
export async function saveScreenshot(player: Player): Promise<void> {
  const { outline } = player.state;
  if (!outline) return;
  const width = outline.view.width * SCALE;
  const height = Math.round(width / outline.aspect);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(imageOf(await player.picture(width, height), width), 0, 0);
  const link = { href: canvas.toDataURL(), download: "mode13h.png" };
  Object.assign(document.createElement("a"), link).click();
}
