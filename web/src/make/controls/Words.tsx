import type { ControlProps } from "./Labelled";

type Props = ControlProps & {
  isLong?: boolean;
  isCode?: boolean;
  /** Whether these are a template's own words, which the first key typed should replace. */
  isSample?: boolean;
};

export function Words({ id, value, onChange, isLong, isCode, isSample }: Props) {
  type Typing = { currentTarget: HTMLInputElement | HTMLTextAreaElement };
  const shared = {
    id,
    value,
    class: isCode ? "code" : isSample ? "sample" : undefined,
    autocomplete: "off",
    autocapitalize: isCode ? ("off" as const) : undefined,
    spellcheck: isCode ? false : undefined,
    onInput: (event: Typing) => onChange(event.currentTarget.value),
    onFocus: ({ currentTarget: box }: Typing) => {
      if (!isSample) return;
      box.select();
      // Safari puts the cursor where the finger was just after this.
      setTimeout(() => box.value === value && document.activeElement === box && box.select());
    },
  };
  if (!isLong && !value.includes("\n")) return <input {...shared} />;
  const rows = value
    .split("\n")
    .reduce((rows, line) => rows + Math.ceil((line.length + 1) / 40), 0);
  return <textarea {...shared} rows={Math.min(8, Math.max(2, rows))} />;
}
