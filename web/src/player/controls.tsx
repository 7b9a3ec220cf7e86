// The small square buttons that work a player.

import { Icon, type IconName } from "./Icon";
import type { Player } from "./player";
import { usePlayerState } from "./use-player";

type Props = { icon: IconName; label: string; isOn?: boolean; onClick: () => void };

export function Control({ icon, label, isOn, onClick }: Props) {
  return (
    <button
      type="button"
      class="control"
      aria-label={label}
      title={label}
      aria-pressed={isOn}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function PauseControl({ player }: { player: Player }) {
  const paused = usePlayerState(player, (state) => state.paused);
  return (
    <Control
      icon={paused ? "play" : "pause"}
      label={paused ? "Play" : "Pause"}
      onClick={() => player.setPaused(!paused)}
    />
  );
}

/** A show without music has none. */
export function SoundControl({ player }: { player: Player }) {
  const sound = usePlayerState(player, (state) => state.sound);
  const isSilent = usePlayerState(player, (state) => state.outline?.hasMusic === false);
  if (isSilent) return null;
  return (
    <Control
      icon={sound ? "sound" : "silence"}
      label="Sound"
      isOn={sound}
      onClick={() => player.setSound(!sound)}
    />
  );
}
