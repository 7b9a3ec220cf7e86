import { LinkError, readLink } from "../site/link";
import { mountPlay, mountRefusal } from "./mount";

function open(): void {
  try {
    const link = readLink(location.hash) ?? { show: {} };
    document.title = link.show.flags?.title || link.show.effect || "mode13h";
    mountPlay(document.body, link);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    mountRefusal(document.body, error.message);
  }
}

open();
addEventListener("hashchange", open);
