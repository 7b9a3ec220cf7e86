// The picture, with what plays it and whatever has to be said about it.

import { PauseControl, SoundControl } from "../player/controls";
import { Invitation } from "../player/Invitation";
import { Screen } from "../player/Screen";
import { Timeline } from "./Timeline";
import { inPageTerms, listed } from "./words";
import type { Studio } from "./work/studio";

export function Preview({ studio }: { studio: Studio }) {
  const { player } = studio;
  // Once work has begun, nothing may cover it.
  const isUntouched = studio.history.past.value.length === 0;
  return (
    <div class="preview">
      <div class="picture" data-see-through={studio.isTransparent.value}>
        <Screen player={player} label="Your intro">
          {isUntouched && <Invitation player={player} />}
        </Screen>
        <Trouble studio={studio} />
      </div>
      <div class="deck">
        <PauseControl player={player} />
        <Timeline player={player} />
        <SoundControl player={player} />
      </div>
    </div>
  );
}

/** It lies over the picture, so that the form doesn't move under a finger. */
function Trouble({ studio }: { studio: Studio }) {
  const [reading, notice, fault] = [studio.reading.value, studio.notice.value, studio.fault.value];
  if (reading.length > 0) {
    return (
      <div class="trouble busy" role="status">
        <p>Reading {listed(reading.map(({ name }) => name))}…</p>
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
