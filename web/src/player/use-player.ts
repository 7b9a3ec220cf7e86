import { useEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/engine";
import { Player, type PlayerOptions, type PlayerState } from "./player";

/** A player that lasts as long as the component. */
export function usePlayer(options?: PlayerOptions, engine?: Engine): Player {
  const [player] = useState(() => new Player(engine, options));
  useEffect(() => () => player.close(), [player]);
  return player;
}

/** One value from a player's state. The component is drawn again only when that changes. */
export function usePlayerState<Value>(player: Player, pick: (state: PlayerState) => Value): Value {
  const [, setDrawings] = useState(0);
  const value = pick(player.state);
  const latest = useRef({ pick, value });
  latest.current = { pick, value };
  useEffect(() => {
    const check = () => {
      const { pick, value } = latest.current;
      if (!Object.is(pick(player.state), value)) setDrawings((count) => count + 1);
    };
    check();
    return player.subscribe(check);
  }, [player]);
  return value;
}
