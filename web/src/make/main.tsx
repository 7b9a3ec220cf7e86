import { render } from "preact";
import { Page } from "../site/Page";
import "./make.css";
import { Maker } from "./maker";
import { Start } from "./Start";
import { Workspace } from "./Workspace";

const maker = new Maker();

function Make() {
  const editor = maker.editor.value;
  return (
    <Page current="make">
      {editor ? (
        <Workspace key={editor.work.id} editor={editor} onLeave={() => history.back()} />
      ) : maker.isOpening.value ? (
        <p role="status">Opening…</p>
      ) : (
        <Start
          trouble={maker.trouble.value}
          onOpen={(work) => maker.resume(work)}
          onFiles={(files) => maker.take(files)}
        />
      )}
    </Page>
  );
}

/** CodeMirror would paste a file's contents as text, so the page hears of a drop first. */
function onDrop(event: DragEvent) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") void maker.take([...event.dataTransfer.files]);
}

addEventListener("popstate", () => maker.arrive());
addEventListener("dragover", onDrop, true);
addEventListener("drop", onDrop, true);
maker.arrive();
render(<Make />, document.body);
