import { catalogue } from "../../engine/catalogue";
import type { Edit } from "../reel/edits";
import { spoken } from "../words";
import { takeIn } from "../work/intake";
import { leaf } from "../work/names";
import type { Studio } from "../work/studio";
import type { ControlProps } from "./control";
import { FileChooser } from "./FileChooser";
import { Palettes } from "./Palettes";
import { type Choices, Select } from "./Select";

type Props = ControlProps & {
  studio: Studio;
  /** The catalogue's folder of built-ins, such as `fonts`. */
  folder: string;
  /** The edit that gives it a file's name. */
  put: (name: string) => Edit;
  onRemove: () => void;
  onTaken: () => void;
};

const INVITATIONS: Record<string, string> = {
  pictures: "Choose a picture…",
  music: "Use my own song…",
};

/** One of the built-ins, or a file of the user's. */
export function Asset({ studio, folder, put, onRemove, onTaken, ...control }: Props) {
  const { id, value } = control;
  const option = folder.replace(/s$/, "");
  const builtIn = (catalogue.builtIn as Record<string, string[]>)[folder] ?? [];
  const isOwn = Object.hasOwn(studio.files.value, value);
  const choices: Choices = builtIn.map((name) => [name, spoken(name)]);
  if (folder === "music") choices.push([value === "" ? "" : "none", "No music"]);
  else if (value === "") choices.unshift(["", "None"]);
  const hasList = builtIn.length > 0 && !isOwn;

  const chooser = (
    <FileChooser
      id={hasList ? undefined : id}
      option={option}
      onFiles={(files) => takeIn(studio, files, { option, put }).then((isIn) => isIn && onTaken())}
    >
      {isOwn ? "Change…" : (INVITATIONS[folder] ?? "From a file…")}
    </FileChooser>
  );
  if (isOwn) {
    return (
      <div class="row">
        <span class="file-name">{leaf(value)}</span>
        {chooser}
        <button type="button" onClick={onRemove} aria-label={`Remove ${leaf(value)}`}>
          Remove
        </button>
      </div>
    );
  }
  if (folder === "palettes") return <Palettes {...control}>{chooser}</Palettes>;
  return (
    <div class="row">
      {hasList && <Select {...control} choices={choices} />}
      {chooser}
    </div>
  );
}
