import type { ComponentChildren } from "preact";
import { catalogue } from "../../engine/catalogue";
import { spoken } from "../../site/words";
import type { ControlProps } from "./Labelled";

const OWN_AT_FIRST = ["#102060", "#ff8040"];

/** The built-in palettes as swatches, and colours of one's own. */
export function Palettes(props: ControlProps & { children: ComponentChildren }) {
  const { id, label, value, onChange, children } = props;
  const isOwn = /^#[\da-f]{6}(\s*,\s*#[\da-f]{6})*$/i.test(value);
  const own = isOwn ? value.split(/\s*,\s*/) : OWN_AT_FIRST;
  return (
    <>
      <div class="swatches" role="radiogroup" aria-label={label}>
        {Object.entries(catalogue.palettes).map(([name, colors]) => (
          <input
            key={name}
            type="radio"
            name={id}
            checked={name === value}
            title={spoken(name)}
            aria-label={spoken(name)}
            style={{ background: `linear-gradient(135deg, ${colors.join()})` }}
            onChange={() => onChange(name)}
          />
        ))}
      </div>
      <div class="row">
        {isOwn ? (
          own.map((color, place) => (
            <input
              key={place}
              type="color"
              value={color}
              aria-label={`${label}: colour ${place + 1}`}
              onInput={(event) => onChange(own.with(place, event.currentTarget.value).join())}
            />
          ))
        ) : (
          <button type="button" onClick={() => onChange(own.join())}>
            Mix my own
          </button>
        )}
        {children}
      </div>
    </>
  );
}
