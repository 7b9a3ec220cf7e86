import type { ComponentChildren } from "preact";

type Props = {
  id: string;
  label: string;
  hint?: string;
  /** A few words on the line of its name. */
  aside?: string;
  /** Puts it back as it was. Without this, it is as it was. */
  onReset?: () => void;
  onFocus?: () => void;
  children: ComponentChildren;
};

/** A control with its name, a line of help, and a way back. */
export function Labelled({ id, label, hint, aside, onReset, onFocus, children }: Props) {
  return (
    <div class="labelled" onFocusIn={onFocus}>
      <div class="caption">
        <label id={`${id}-label`} for={id}>
          {label}
        </label>
        {aside && <span class="hint aside">{aside}</span>}
        {onReset && (
          <button type="button" class="quiet" aria-describedby={`${id}-label`} onClick={onReset}>
            Reset
          </button>
        )}
      </div>
      {hint && <p class="hint">{hint}</p>}
      {children}
    </div>
  );
}

/** What every control is given. Values are text, as in a reel. */
export type ControlProps = {
  /** The id of its main input, which its label points at. */
  id: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
};
