import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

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
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} {hint && <span class="hint">{hint}</span>}
      </summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
