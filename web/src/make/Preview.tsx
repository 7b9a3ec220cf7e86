// The picture, with what plays it and whatever has to be said about it.

import { Invitation } from "../player/Invitation";
import { Screen } from "../player/Screen";
import { Control } from "../player/Transport";
import { usePlayerState } from "../player/use-player";
import { Timeline } from "./Timeline";
import { inPageTerms } from "./words";
import type { Studio } from "./work/studio";

export function Preview({ studio }: { studio: Studio }) {
  const { player } = studio;
  const paused = usePlayerState(player, (state) => state.paused);
  const sound = usePlayerState(player, (state) => state.sound);
  const hasMusic = usePlayerState(player, (state) => state.outline?.hasMusic);
  // Once work has begun, nothing may cover it.
  const isUntouched = studio.history.past.value.length === 0;
  return (
    <div class="preview">
      <div class="picture">
        <Screen player={player} label="Your intro">
          {isUntouched && <Invitation player={player} />}
        </Screen>
        <Trouble studio={studio} />
      </div>
      <div class="deck">
        <Control
          icon={paused ? "play" : "pause"}
          label={paused ? "Play" : "Pause"}
          onClick={() => player.setPaused(!paused)}
        />
        <Timeline player={player} />
        {hasMusic && (
          <Control
            icon={sound ? "sound" : "silence"}
            label="Sound"
            isOn={sound}
            onClick={() => player.setSound(!sound)}
          />
        )}
      </div>
    </div>
  );
}

/** It lies over the picture, so that the form doesn't move under a finger. */
function Trouble({ studio }: { studio: Studio }) {
  const [reading, notice, fault] = [studio.reading.value, studio.notice.value, studio.fault.value];
  if (reading) {
    return (
      <div class="trouble busy" role="status">
        <p>Reading {reading}…</p>
      </div>
    );
  }
  if (!notice && !fault) return null;
  const [action, act] = notice
    ? ["OK", () => (studio.notice.value = undefined)]
    : [`Line ${fault?.line}`, () => (studio.sought.value = fault)];
  return (
    <div class="trouble" role="alert">
      <p>{inPageTerms(notice ?? fault?.message ?? "")}</p>
      {(notice || fault?.line) && (
        <button type="button" onClick={act}>
          {action}
        </button>
      )}
    </div>
  );
}
