// What the engine warns of, said where it will be seen.

import { useEffect, useState } from "preact/hooks";
import type { Warning } from "../../generated/engine";
import type { Player } from "../player/player";
import { usePlayerState } from "../player/use-player";
import type { Editor } from "./work/editor";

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
  const isNews = (warning: Warning) =>
    warning.kind !== "missing-characters" ||
    warning.characters.some((it) => !inFields.includes(it));
  return (
    <>
      {useWarnings(player)
        .filter(isNews)
        .map(inWords)
        .map((words) => (
          <p class="caution" key={words}>
            {words}
          </p>
        ))}
    </>
  );
}

/** A reel may play well, and still be too much for the controls. */
export function WhyStale({ editor }: { editor: Editor }) {
  const why = useSettled(editor.fault.value ? undefined : editor.whyStale.value);
  return why ? <p class="caution">{why} Its text can still be changed.</p> : null;
}

function lackingIn(warning: Warning): string[] {
  return warning.kind === "missing-characters" ? warning.characters : [];
}

/** The desktop's advice names flags, which a page doesn't have. */
function inWords(warning: Warning): string {
  switch (warning.kind) {
    case "missing-characters": {
      const listed = warning.characters.join(" ") + (warning.more ? " and more" : "");
      return `the font lacks ${listed}; showing plain letters or boxes instead, unless you choose Letters, under Style, from a file that has them`;
    }
    case "no-beat":
      return `${warning.tune} has no clear beat; using ${warning.bpm} a minute, unless \`bpm\` in the reel's text gives the tempo`;
    case "other":
      return warning.message;
  }
}

function useWarnings(player: Player): Warning[] {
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
