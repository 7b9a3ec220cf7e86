import { useEffect, useRef } from "preact/hooks";
import type { Player } from "../player/player";

/** A dim, soft enlargement of the picture, for the room that an upright phone leaves around it. */
export function Glow({ player }: { player: Player }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const glow = canvas.current;
    const picture = glow?.parentElement?.querySelector<HTMLCanvasElement>(".screen > canvas");
    const context = glow?.getContext("2d");
    if (!glow || !picture || !context) return;
    context.imageSmoothingQuality = "high";
    // The picture may hear of a frame later than this does.
    const follow = () =>
      queueMicrotask(() => {
        // It lags behind a moving picture, so that a flash doesn't fill the display.
        context.globalAlpha = player.state.paused ? 1 : 0.1;
        if (glow.offsetWidth > 0) context.drawImage(picture, 0, 0, glow.width, glow.height);
      });
    return player.frames.listen(follow);
  }, [player]);
  return <canvas ref={canvas} class="glow" width={16} height={16} />;
}
