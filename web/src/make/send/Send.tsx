// The ways to send a piece of work.

import wasmUrl from "../../../generated/engine_bg.wasm?url";
import { usePlayerState } from "../../player/use-player";
import { Dialog } from "../controls/Dialog";
import { attempt } from "../errors";
import { showForLink } from "../reel/links";
import type { Editor } from "../work/editor";
import { Export } from "./Export";
import { LinkWay } from "./LinkWay";
import { GifWay, VideoWay } from "./Recorded";

export function Send({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const outline = usePlayerState(editor.player, (state) => state.outline);
  const fault = editor.fault.value;
  const copy = (
    <Export editor={editor} title="A copy to keep" action="Pack it up" order={{ kind: "reel" }}>
      <p>
        The reel and its files, to open here again or to play with mode13h on a desktop. It has your
        originals, and a photo may say where it was taken.
      </p>
    </Export>
  );
  if (fault || !outline) {
    return (
      <Dialog title="Send it" onClose={onClose}>
        <div class="stack">
          <p class="fault">
            {fault
              ? `Mend this first, or undo it. ${fault.message}`
              : "It hasn't started to play yet."}
          </p>
          {copy}
        </div>
      </Dialog>
    );
  }
  const [reel, files] = [editor.text.value, Object.keys(editor.files.value)];
  const link = attempt(() => showForLink(reel, editor.work.origin, files)) ?? {
    show: { reel },
    leftOut: files,
  };
  const transparent = editor.isTransparent.value;
  const page = {
    kind: "page",
    title: editor.title.value,
    playerUrl: new URL("offline.js", location.href).href,
    licencesUrl: new URL("licences.txt", location.href).href,
    wasmUrl: new URL(wasmUrl, location.href).href,
  } as const;
  const [byLink, ...whole] = [
    <LinkWay key="link" show={{ ...link.show, transparent }} leftOut={link.leftOut} />,
    <VideoWay key="video" editor={editor} outline={outline} />,
    <Export key="page" editor={editor} title="A web page" action="Make the page" order={page}>
      <p>One file, with your pictures and music in it. It plays in a browser, even offline.</p>
    </Export>,
  ];
  const hasOwnFiles = link.leftOut.length > 0;
  return (
    <Dialog title="Send it" onClose={onClose}>
      <p class="advice">
        {hasOwnFiles
          ? "A video suits yours best: it has your own files in it."
          : "A link is the quickest way."}
      </p>
      <div class="sendings">
        {hasOwnFiles ? [...whole, byLink] : [byLink, ...whole]}
        <GifWay editor={editor} outline={outline} />
        {copy}
      </div>
    </Dialog>
  );
}
