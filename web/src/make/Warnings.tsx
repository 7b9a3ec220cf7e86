// What the engine warns of, said where it will be seen.

import { useEffect, useState } from "preact/hooks";
import type { Player } from "../player/player";
import { usePlayerState } from "../player/use-player";
import { inPageTerms } from "./words";
import type { Studio } from "./work/studio";

const LACKING = /^the font lacks (.*?)(?: and more)?; /;
/** The engine's word on an edit takes a moment, so what was said stays for so many milliseconds. */
const SETTLING = 400;

/** It goes under a field, and speaks only of the characters in that. */
export function LackingCharacters({ player, text }: { player: Player; text: string }) {
  const lacking = useWarnings(player).flatMap(lackingIn);
  const here = lacking.filter((character) => text.includes(character));
  if (here.length === 0) return null;
  return (
    <p class="caution" role="status">
      These letters have no {here.join(" ")}, so a box or a plain letter takes its place.
    </p>
  );
}

/** All but those that the fields, whose texts are `inFields`, have shown already. */
export function OtherWarnings({ player, inFields }: { player: Player; inFields: string }) {
  const isNews = (warning: string) =>
    !LACKING.test(warning) || lackingIn(warning).some((it) => !inFields.includes(it));
  return (
    <>
      {useWarnings(player)
        .filter(isNews)
        .map((warning) => (
          <p class="caution" key={warning}>
            {inPageTerms(warning)}
          </p>
        ))}
    </>
  );
}

/** A reel may play well, and still be too much for the controls. */
export function WhyStale({ studio }: { studio: Studio }) {
  const why = useSettled(studio.fault.value ? undefined : studio.whyStale.value);
  return why ? <p class="caution">{why} Its text can still be changed.</p> : null;
}

function lackingIn(warning: string): string[] {
  return LACKING.exec(warning)?.[1]?.split(" ") ?? [];
}

function useWarnings(player: Player): string[] {
  return useSettled(usePlayerState(player, (state) => state.warnings));
}

function useSettled<Value>(latest: Value): Value {
  const [settled, setSettled] = useState(latest);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(latest), SETTLING);
    return () => clearTimeout(timer);
  }, [latest]);
  return settled;
}
