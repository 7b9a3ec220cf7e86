import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Editor } from "../work/editor";

/** The reel's text. CodeMirror is fetched only when this is first shown. */
export function ReelText({ editor }: { editor: Editor }) {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const ends: (() => void)[] = [];
    const open = ({ ReelEditor }: typeof import("./codemirror")) => {
      if (!frame.current) return;
      const onTyped = (text: string) => editor.edit(() => text, "typing");
      const box = new ReelEditor(frame.current, editor.text.value, onTyped);
      // CodeMirror can't be changed while it is telling of a change.
      const later = <Value,>(value: Value, act: (value: Value) => void) =>
        queueMicrotask(() => act(value));
      ends.push(
        effect(() => later(editor.text.value, () => box.setText(editor.text.peek()))),
        effect(() => later(editor.fault.value, (fault) => box.setFault(fault))),
        effect(() =>
          later(editor.sought.value, (fault) => {
            if (fault) box.goTo(fault);
            editor.sought.value = undefined;
          }),
        ),
        () => box.close(),
      );
    };
    import("./codemirror").then(open, () => {
      editor.notice.value = "The editor couldn't be fetched. Is the connection down?";
    });
    return () => {
      for (const end of ends) end();
    };
  }, [editor]);
  return <div class="reel-text" ref={frame} />;
}
