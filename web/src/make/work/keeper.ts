// Keeps an open piece of work on the shelf, one save at a time.

import { signal } from "@preact/signals";
import { Channel } from "../../player/channel";
import { type Piece, replacePiece, type Work } from "./shelf";

export class Keeper {
  readonly state = signal<"untouched" | "saved" | "saving" | "failed">("untouched");
  /** Tells of the copy that the work goes on as, when another tab has changed it first. */
  readonly copies = new Channel<Work>();
  /** The piece that waits its turn. A newer one takes its place. */
  private waiting?: Piece;

  /** `kept` is the piece as this tab last knew it on the shelf. */
  constructor(private kept: Piece) {}

  async save(piece: Piece) {
    this.waiting = piece;
    if (this.state.value === "saving") return;
    this.state.value = "saving";
    let isWhole = false;
    while (this.waiting) {
      const { work, files } = this.waiting;
      this.waiting = undefined;
      isWhole = await this.write({ work, files });
      // Where there is no room for a new file, there may be for the text.
      if (!isWhole) await this.write({ work, files: this.kept.files });
    }
    this.state.value = isWhole ? "saved" : "failed";
  }

  private async write(piece: Piece): Promise<boolean> {
    const old = this.kept;
    const kept = await replacePiece(old, piece).catch(() => undefined);
    if (!kept) return false;
    this.kept = kept;
    if (kept.work.id !== old.work.id) this.copies.send(kept.work);
    return true;
  }
}
