import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

type Props = {
  title: string;
  hint?: string;
  /** It opens by itself when this becomes true. */
  isWanted?: boolean;
  children: ComponentChildren;
};

/** A section that is folded away, and costs nothing until it is opened. */
export function Fold({ title, hint, isWanted, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => setOpen((isOpen) => isOpen || !!isWanted), [isWanted]);
  // What it holds would otherwise open out of sight, beneath the edge of the window.
  const summary = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isOpen) summary.current?.scrollIntoView({ block: "start" });
  }, [isOpen]);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary ref={summary}>
        {title} {hint && <span class="hint">{hint}</span>}
      </summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
