// The files that a piece of work has, which its text can name.

import { FileChooser } from "./controls/FileChooser";
import { fileSize } from "./words";
import { takeIn } from "./work/intake";
import type { Studio } from "./work/studio";

export function OwnFiles({ studio }: { studio: Studio }) {
  const files = Object.entries(studio.files.value);
  const remove = (name: string) =>
    studio.change({ files: Object.fromEntries(files.filter(([its]) => its !== name)) });
  return (
    <>
      {files.map(([name, bytes]) => (
        <div class="row" key={name}>
          <span class="file-name">{name}</span>
          <span class="hint">{fileSize(bytes.length)}</span>
          <button
            type="button"
            class="tool"
            aria-label={`Delete ${name}`}
            onClick={() => remove(name)}
          >
            ×
          </button>
        </div>
      ))}
      <div class="row">
        <FileChooser onFiles={(files) => takeIn(studio, files)}>Add files…</FileChooser>
        <span class="hint">Pictures, songs, modules, fonts, palettes, models or ANSI art.</span>
      </div>
    </>
  );
}
