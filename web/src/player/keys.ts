// Which keys belong to the show, and which stay the browser's.

import type { Player } from "./player";

const NAMED = ["Enter", "Escape", "Backspace", "ArrowLeft", "ArrowRight", "F1"];
const SCROLLING = ["ArrowUp", "ArrowDown", "PageUp", "PageDown"];

/**
 * Sends the desktop's keys to a player while its screen has the focus. With `isAlone`, it also gets
 * those that are pressed with nothing focused, while it is in sight. Gives the way to stop.
 *
 * Tab is the x-ray only once the screen has been clicked or given a key, and until Esc. Someone who
 * is tabbing through the page is never held up.
 */
export function forwardKeys(screen: HTMLElement, player: Player, isAlone: boolean): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let isEngaged = false;

  const isWanted = ({ key, target, shiftKey }: KeyboardEvent) => {
    const isPlain = [...key].length === 1 || NAMED.includes(key);
    if (target === screen) {
      return isPlain || SCROLLING.includes(key) || (key === "Tab" && isEngaged && !shiftKey);
    }
    const { top, bottom } = screen.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    if (!isAlone || middle < 0 || middle > innerHeight) return false;
    // A button keeps the focus after a click, and has no use for letters.
    if (target instanceof HTMLButtonElement) return /^[a-z?.[\]]$/i.test(key);
    return target === document.body && isPlain;
  };

  const onKey = (event: KeyboardEvent) => {
    // AltGr is how some keyboards type brackets.
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if ((isShortcut && !event.getModifierState("AltGraph")) || !isWanted(event)) return;
    event.preventDefault();
    screen.focus({ preventScroll: true });
    isEngaged = event.key !== "Escape";
    player.press(event.key, event.repeat);
  };

  document.addEventListener("keydown", onKey, { signal });
  screen.addEventListener(
    "pointerup",
    () => {
      isEngaged = true;
    },
    { signal },
  );
  screen.addEventListener(
    "blur",
    () => {
      isEngaged = false;
    },
    { signal },
  );
  return () => listening.abort();
}
