const EXAMPLES = {
  stripes: "x/40 + t",
  spiral: "r/40 + a*3 - t",
  carpet: "xor(x, y + t*30) / 256",
  clouds: "noise(x/50, y/42, t/2) * 3",
  tunnel: "xor(a*256, 3000/r + t*60) / 64",
};

type Props = { value: string; onChange: (value: string) => void };

/** A place to type the formula of a picture. */
export function FormulaBox({ value, onChange }: Props) {
  return (
    <div class="formula">
      <label>
        <b>The colour of each pixel</b>
        <textarea
          rows={4}
          value={value}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      </label>
      <div class="examples">
        {Object.entries(EXAMPLES).map(([name, formula]) => (
          <button
            key={name}
            type="button"
            aria-pressed={formula === value}
            onClick={() => onChange(formula)}
          >
            {name}
          </button>
        ))}
      </div>
      <p>
        <code>x</code> and <code>y</code> are the pixel's column and row, <code>r</code> its
        distance from the centre, <code>a</code> its angle in turns, and <code>t</code> the time in
        seconds. The fraction of the result picks the colour. Use <code>+ - * / % ^</code> and{" "}
        <code>sin cos abs min max floor fract sqrt clamp mix hypot atan2 xor noise</code>.
      </p>
    </div>
  );
}
