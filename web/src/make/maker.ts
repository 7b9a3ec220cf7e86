// Which piece of work is open. The browser's history remembers that, so Back and reloading work.

import { signal } from "@preact/signals";
import type { Files } from "../engine/show";
import { readLink } from "../site/link";
import { reelOfShow } from "./reel/links";
import { editorReady } from "./reel/sheet";
import { messageOf } from "./trouble";
import { openReel, takeIn, workFor } from "./work/intake";
import { loadFiles, loadWork, newWork, type Work } from "./work/shelf";
import { Studio } from "./work/studio";

export class Maker {
  readonly studio = signal<Studio | undefined>(undefined);
  readonly isOpening = signal(false);
  /** Why the last thing couldn't be opened. */
  readonly trouble = signal<string | undefined>(undefined);

  /** Opens what the address or the history names. A link is new work, and replaces nothing. */
  async arrive() {
    const [hash, remembered]: [string, Work | null] = [location.hash, history.state];
    this.show(undefined);
    if (!hash && !remembered) return;
    await this.reporting(async () => {
      const link = readLink(hash);
      if (link) {
        const { text, origin } = reelOfShow(link.show);
        const work = { ...newWork(link.show.template ?? "from a link", origin), text };
        history.replaceState(null, "", location.pathname + location.search);
        this.open(work, {});
      } else if (remembered) {
        const work = (await loadWork(remembered.id).catch(() => undefined)) ?? remembered;
        this.show(new Studio(work, await filesOf(work)));
      }
    });
  }

  resume(work: Work) {
    return this.reporting(async () => this.open(work, await filesOf(work)));
  }

  /** A reel opens as new work. Other files go into the work that is open, or begin one. */
  take(dropped: File[]) {
    return this.reporting(async () => {
      const opened = await openReel(dropped);
      if (opened) return void this.open(opened.work, opened.files);
      await takeIn(this.studio.value ?? this.open(await workFor(dropped), {}), dropped);
    });
  }

  private open(work: Work, files: Files): Studio {
    // The list of templates is always one step back.
    history[history.state ? "replaceState" : "pushState"](work, "");
    const studio = new Studio(work, files);
    this.show(studio);
    scrollTo(0, 0);
    return studio;
  }

  private show(studio: Studio | undefined) {
    this.studio.value?.close();
    this.studio.value = studio;
    this.trouble.value = undefined;
  }

  private async reporting(task: () => Promise<unknown>) {
    this.isOpening.value = true;
    try {
      await editorReady;
      await task();
    } catch (error) {
      (this.studio.value?.notice ?? this.trouble).value = messageOf(error);
    }
    this.isOpening.value = false;
  }
}

async function filesOf(work: Work): Promise<Files> {
  return work.changed ? loadFiles(work) : {};
}
