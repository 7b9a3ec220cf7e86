// What the user's files are called within a piece of work.

export function leaf(path: string): string {
  return path.replace(/^.*[/\\]/, "");
}

export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

/** A name that any desktop can save, and that can't be taken for a built-in's. */
export function safe(name: string): string {
  const plain = name.replace(/[\p{Cc}/\\:*?"<>|]/gu, "_").replace(/^\./, "_");
  return plain.includes(".") ? plain : `${plain}.dat`;
}

/** A name that no file or folder among these has. Phones call every photo `image.jpg`. */
export function freeName(name: string, paths: string[]): string {
  const taken = paths.map((path) => path.toLowerCase().split("/")[0]);
  let free = name;
  for (let count = 2; taken.includes(free.toLowerCase()); count++) {
    free = name.replace(/(?=\.[^.]*$)|$/, `-${count}`);
  }
  return free;
}
