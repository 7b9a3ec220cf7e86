// One way to make a file: its choices, then its progress, then the file.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { fileSize } from "../../site/words";
import { messageOf } from "../errors";
import type { Editor } from "../work/editor";
import { type Order, run } from "./job";

type Props = {
  editor: Editor;
  title: string;
  action: string;
  /** Without one, it can't be made. */
  order?: Order;
  children: ComponentChildren;
};
type State = { isRunning?: boolean; progress?: number; file?: File; failure?: string };

export function Export({ editor, title, action, order, children }: Props) {
  const [{ isRunning, progress, file, failure }, setState] = useState<State>({});
  const running = useRef<AbortController>(undefined);
  const cancel = () => {
    running.current?.abort();
    setState({});
  };
  // A file that was made with other choices, or before a file was dropped, is no longer the one that is asked for.
  useEffect(() => cancel, [JSON.stringify(order), editor.text.value, editor.files.value]);

  const make = async (order: Order) => {
    running.current = new AbortController();
    const { signal } = running.current;
    const work = { name: fileName(editor), text: editor.text.value, files: editor.files.value };
    const onProgress = (progress: number) => setState({ isRunning: true, progress });
    setState({ isRunning: true });
    // A phone has better things to do meanwhile than to play it as well.
    const wasPaused = editor.player.state.paused;
    editor.player.setPaused(true);
    try {
      setState({ file: await run({ ...order, ...work }, onProgress, signal) });
    } catch (error) {
      if (!signal.aborted) setState({ failure: messageOf(error) });
    }
    if (!wasPaused) editor.player.setPaused(false);
  };
  return (
    <section class="way" aria-label={title}>
      <h3>{title}</h3>
      <fieldset disabled={isRunning}>{children}</fieldset>
      {failure && (
        <p class="fault" role="alert">
          {failure}
        </p>
      )}
      {file ? (
        <Result file={file} />
      ) : (
        order && (
          <div class="row">
            {isRunning && <progress aria-label="Progress" value={progress} />}
            <button
              type="button"
              class={isRunning ? "" : "primary"}
              onClick={isRunning ? cancel : () => make(order)}
            >
              {isRunning ? "Cancel" : action}
            </button>
          </div>
        )
      )}
    </section>
  );
}

function Result({ file }: { file: File }) {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  const save = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    save.current?.focus();
    return () => URL.revokeObjectURL(url);
  }, [url]);
  const [isSaved, setSaved] = useState(false);
  const files = [file];
  return (
    <>
      {file.type.startsWith("image/") && <img src={url} alt="Your GIF" />}
      {/* biome-ignore lint/a11y/useMediaCaption: its only sound is music */}
      {file.type.startsWith("video/") && <video src={url} controls playsInline />}
      <p role="status">
        {isSaved
          ? `Look for ${file.name} in your downloads, and attach it to a message.`
          : `Ready: ${file.name}, ${fileSize(file.size)}.`}
      </p>
      <div class="row">
        <a
          ref={save}
          class="button primary"
          href={url}
          download={file.name}
          onClick={() => setSaved(true)}
        >
          Save it
        </a>
        {navigator.canShare?.({ files }) && (
          <button
            type="button"
            class="primary"
            onClick={() => navigator.share({ files }).catch(() => {})}
          >
            Share…
          </button>
        )}
      </div>
    </>
  );
}

function fileName({ title }: Editor): string {
  const words = title.value.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["intro"];
  return [...words.join("-")].slice(0, 40).join("");
}
