import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Studio } from "../work/studio";

/** The reel's text. The editor is fetched only when this is first shown. */
export function ReelText({ studio }: { studio: Studio }) {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const ends: (() => void)[] = [];
    const open = ({ ReelEditor }: typeof import("./editor")) => {
      if (!frame.current) return;
      const onTyped = (text: string) => studio.edit(() => text, "typing");
      const editor = new ReelEditor(frame.current, studio.text.value, onTyped);
      // The editor can't be changed while it is telling of a change.
      const later = <Value,>(value: Value, act: (value: Value) => void) =>
        queueMicrotask(() => act(value));
      ends.push(
        effect(() => later(studio.text.value, () => editor.setText(studio.text.peek()))),
        effect(() => later(studio.fault.value, (fault) => editor.setFault(fault))),
        effect(() =>
          later(studio.sought.value, (fault) => {
            if (fault) editor.goTo(fault);
            studio.sought.value = undefined;
          }),
        ),
        () => editor.close(),
      );
    };
    import("./editor").then(open, () => {
      studio.notice.value = "The editor couldn't be fetched. Is the connection down?";
    });
    return () => {
      for (const end of ends) end();
    };
  }, [studio]);
  return <div class="reel-text" ref={frame} />;
}
