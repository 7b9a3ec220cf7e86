/** What every control is given. Values are text, as in a reel. */
export type ControlProps = {
  /** The id of its main input, which its label points at. */
  id: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
};
