import { useEffect, useState } from "preact/hooks";
import { Icon } from "./Icon";
import type { Player } from "./player";
import { usePlayerState } from "./use-player";

type Props = {
  player: Player;
  /** Where the tap starts the show again, so that none of it is missed with its sound. */
  from?: number;
};

/** Lies over a picture until its first tap, which starts the show and brings its sound. */
export function Invitation({ player, from }: Props) {
  const [isTaken, setTaken] = useState(false);
  const hasMusic = usePlayerState(player, (state) => state.outline?.hasMusic);
  const paused = usePlayerState(player, (state) => state.paused);
  const sound = usePlayerState(player, (state) => state.sound);
  useEffect(() => {
    if (sound && !paused) setTaken(true);
  }, [sound, paused]);
  if (isTaken || hasMusic === undefined || !(paused || (hasMusic && !sound))) return null;

  const accept = (event: MouseEvent) => {
    (event.currentTarget as HTMLElement).parentElement?.focus({ preventScroll: true });
    if (hasMusic) player.setSound(true);
    if (from !== undefined && !paused) player.seek(from);
    player.setPaused(false);
    setTaken(true);
  };
  return (
    <button type="button" class="invitation" data-paused={paused} onClick={accept}>
      <span>
        <Icon name={paused ? "play" : "sound"} />
        {paused ? "Tap to play" : "Tap for sound"}
      </span>
    </button>
  );
}
