import { spoken } from "../../site/words";
import type { ControlProps } from "./Labelled";

/** Each is a value, or a value and what it is called. */
export type Choices = (string | [value: string, name: string])[];

/** A value that isn't among the choices is shown as one more. */
export function Select(props: Omit<ControlProps, "id"> & { id?: string; choices: Choices }) {
  const { id, label, value, onChange } = props;
  const choices = props.choices.map((it) => (typeof it === "string" ? [it, spoken(it)] : it));
  if (!choices.some(([its]) => its === value)) choices.push([value, value]);
  return (
    <select
      id={id}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {choices.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}
