import { useState } from "preact/hooks";
import { type Blanks, EASINGS, MOVEMENTS, recognise, spell } from "../reel/movements";
import type { ControlProps } from "./Labelled";
import { Select } from "./Select";
import { isNumber, type Range, rangeFor, Slider } from "./Slider";
import { Words } from "./Words";

const STILL = "Stays still";
const FORMULA = "Follows a formula";
const BEATS: [string, string][] = [
  ["1", "1 beat"],
  ["2", "2 beats"],
  ["4", "1 bar"],
  ["8", "2 bars"],
  ["16", "4 bars"],
];

/** A number that can stay still, move in a ready-made way, or follow a formula. */
export function Dial(props: ControlProps & { range: Range }) {
  const { id, label, value, onChange, range } = props;
  // A formula that is being typed may look like a plain number for a while.
  const [isTyping, setTyping] = useState(false);
  const known = isTyping ? undefined : recognise(value);
  const isStill = !isTyping && isNumber(value);
  const from = isStill ? value : `${range.usual}`;
  const blanks: Blanks = {
    from,
    to: away(from, range),
    beats: "4",
    easing: "smooth",
    ...known?.blanks,
  };

  const choose = (name: string) => {
    const movement = MOVEMENTS.find((it) => it.name === name);
    setTyping(name === FORMULA);
    if (movement) onChange(spell(movement, { ...blanks, beats: movement.beats }));
    if (name === STILL) onChange(blanks.from);
  };
  const blank = (name: keyof Blanks, called: string) => ({
    label: `${label}: ${called}`,
    value: blanks[name],
    onChange: (filled: string) =>
      known && onChange(spell(known.movement, { ...blanks, [name]: filled })),
  });

  return (
    <div class="dial">
      {isStill && <Slider {...props} />}
      {!isStill && !known && (
        <Words
          {...props}
          isCode
          isLong
          onChange={(formula) => {
            setTyping(true);
            onChange(formula);
          }}
        />
      )}
      <div class="row">
        <Select
          id={known ? id : undefined}
          label={`How ${label} moves`}
          value={known?.movement.name ?? (isStill ? STILL : FORMULA)}
          choices={[STILL, ...MOVEMENTS.map(({ name }) => name), FORMULA]}
          onChange={choose}
        />
        {known?.blanks.beats && <Select {...blank("beats", "how long")} choices={BEATS} />}
        {known?.blanks.easing && <Select {...blank("easing", "easing")} choices={EASINGS} />}
      </div>
      {known &&
        (["from", "to"] as const).map((end) => (
          <div class="end" key={end}>
            <label for={`${id}-${end}`}>{known.movement[end]}</label>
            <Slider id={`${id}-${end}`} {...blank(end, known.movement[end])} range={range} />
          </div>
        ))}
    </div>
  );
}

/** A second value, far enough from the first for the movement to be seen. */
function away(from: string, range: Range): string {
  const { low, high, usual, unit } = rangeFor(from, range);
  const start = Number.parseFloat(from) || 0;
  const step = Math.min((high - low) / 4, Math.abs(usual) * 0.4 || (high - low) / 12);
  return `${Number((start + step <= high ? start + step : start - step).toPrecision(3))}${unit}`;
}
