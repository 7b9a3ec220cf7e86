import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser } from "@lezer/rust";
import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";

/** An effect's first file, just as the engine was built from it. */
export function Source({ name, text }: { name: string; text: string }) {
  const lines = useMemo(() => highlighted(text), [text]);
  return (
    <section class="source" aria-label={`The source of ${name}`}>
      <h2>The source that draws it</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it */}
      <pre tabIndex={0}>{lines}</pre>
    </section>
  );
}

function highlighted(text: string): ComponentChild[] {
  const lines: ComponentChild[][] = [[]];
  const add = (words: string, classes: string) =>
    lines.at(-1)?.push(<span class={classes}>{words}</span>);
  highlightCode(text.trimEnd(), parser.parse(text), classHighlighter, add, () => lines.push([]));
  return lines.map((line, number) => (
    <code key={number}>
      {line}
      {"\n"}
    </code>
  ));
}
