// What the engine warns of, said where it will be seen.

import { useEffect, useState } from "preact/hooks";
import type { Player } from "../player/player";
import { usePlayerState } from "../player/use-player";
import { inPageTerms } from "./words";

const LACKING = /^the font lacks (.*?)(?: and more)?; /;
/** Each reload clears the warnings for a moment. They are left up for so many milliseconds. */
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

function lackingIn(warning: string): string[] {
  return LACKING.exec(warning)?.[1]?.split(" ") ?? [];
}

function useWarnings(player: Player): string[] {
  const latest = usePlayerState(player, (state) => state.warnings);
  const [settled, setSettled] = useState(latest);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(latest), SETTLING);
    return () => clearTimeout(timer);
  }, [latest]);
  return settled;
}
