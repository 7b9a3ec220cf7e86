import { useEffect, useRef } from "preact/hooks";
import type { Player } from "../player/player";

/** It follows one frame in so many. */
const STRIDE = 4;

/** A dim, soft enlargement of the picture, for the room that an upright phone leaves around it. */
export function Glow({ player }: { player: Player }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const glow = canvas.current;
    const picture = glow?.parentElement?.querySelector<HTMLCanvasElement>(".screen > canvas");
    const context = glow?.getContext("2d");
    if (!glow || !picture || !context) return;
    context.imageSmoothingQuality = "high";
    // It is blurred while it is small. To blur the whole display is slow without a graphics card.
    context.filter = "blur(1px) saturate(1.8)";
    let frames = 0;
    const follow = () => {
      const { paused } = player.state;
      if ((frames++ % STRIDE !== 0 && !paused) || glow.offsetWidth === 0) return;
      // It lags behind a moving picture, so that a flash doesn't fill the display.
      context.globalAlpha = paused ? 1 : 0.25;
      context.drawImage(picture, 0, 0, glow.width, glow.height);
    };
    // The picture may hear of a frame later than this does.
    return player.frames.listen(() => queueMicrotask(follow));
  }, [player]);
  return <canvas ref={canvas} class="glow" width={16} height={24} />;
}
