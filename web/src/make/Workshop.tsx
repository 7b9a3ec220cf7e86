// The second screen: one piece of work, with its picture beside its controls.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Fold } from "./controls/Fold";
import { LookFields, MainFields } from "./Form";
import { OwnFiles } from "./OwnFiles";
import { Preview } from "./Preview";
import { Parts } from "./parts/Parts";
import { Send } from "./send/Send";
import { ReelText } from "./text/ReelText";
import { OtherWarnings, WhyStale } from "./Warnings";
import type { Studio } from "./work/studio";

const SAVING = {
  untouched: "",
  saved: "Kept on this device",
  saving: "Saving…",
  failed: "This browser won't keep your work. Press Send it, and save a copy to keep.",
};

export function Workshop({ studio, onLeave }: { studio: Studio; onLeave: () => void }) {
  const [isSending, setSending] = useState(false);
  const [sheet, isStale] = [studio.sheet.value, studio.whyStale.value !== undefined];
  useUndoKeys(studio);
  return (
    <div class="workshop">
      <Preview studio={studio} />
      <div class="desk stack">
        <h1 class="unseen">{studio.title}</h1>
        {sheet && (
          <fieldset class="stack" disabled={isStale}>
            <MainFields studio={studio} sheet={sheet} />
          </fieldset>
        )}
        <OtherWarnings
          player={studio.player}
          inFields={sheet?.fields.map(({ value }) => value).join() ?? ""}
        />
        <div>
          {sheet && (
            <fieldset disabled={isStale}>
              <Fold title="Style" hint="colours, letters, shape">
                <LookFields studio={studio} sheet={sheet} />
              </Fold>
              <Fold title="Parts and layers" hint="change anything">
                <Parts studio={studio} sheet={sheet} />
              </Fold>
            </fieldset>
          )}
          <Fold
            title="The reel's text"
            hint="all of it, as code"
            isWanted={!sheet || !!studio.sought.value}
          >
            <WhyStale studio={studio} />
            <ReelText studio={studio} />
            <OwnFiles studio={studio} />
          </Fold>
        </div>
        <Saving studio={studio} />
        <div class="actions">
          <button type="button" onClick={onLeave}>
            Templates
          </button>
          <button
            type="button"
            disabled={studio.history.past.value.length === 0}
            onClick={() => studio.step("undo")}
          >
            Undo
          </button>
          <button
            type="button"
            disabled={studio.history.future.value.length === 0}
            onClick={() => studio.step("redo")}
          >
            Redo
          </button>
          <button type="button" class="primary" onClick={() => setSending(true)}>
            Send it
          </button>
        </div>
      </div>
      {isSending && <Send studio={studio} onClose={() => setSending(false)} />}
    </div>
  );
}

function Saving({ studio }: { studio: Studio }) {
  const state = studio.keeper.state.value;
  const isAtRisk = state === "saving" || state === "failed";
  useLayoutEffect(() => {
    if (!isAtRisk) return;
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, [isAtRisk]);
  return <p class={state === "failed" ? "caution" : "hint"}>{SAVING[state]}</p>;
}

/** The browser's own undo knows one box at a time, so it is turned into the studio's. */
function useUndoKeys(studio: Studio) {
  useEffect(() => {
    const step = (event: Event, way: "undo" | "redo") => {
      event.preventDefault();
      if (!document.querySelector("dialog[open]")) studio.step(way);
    };
    const onKey = (event: KeyboardEvent) => {
      const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
      if (key === "z" || key === "y") step(event, key === "z" && !event.shiftKey ? "undo" : "redo");
    };
    const onInput = (event: InputEvent) => {
      if (event.inputType === "historyUndo") step(event, "undo");
      if (event.inputType === "historyRedo") step(event, "redo");
    };
    const listening = new AbortController();
    addEventListener("keydown", onKey, listening);
    addEventListener("beforeinput", onInput, listening);
    return () => listening.abort();
  }, [studio]);
}
