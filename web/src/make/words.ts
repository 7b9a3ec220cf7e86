// Names and amounts as the page says them.

/** `box-height` as "Box height". */
export function spoken(name: string): string {
  return name.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function listed(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

/** The engine's advice names the desktop's flags, which a page doesn't have. */
export function inPageTerms(message: string): string {
  return message
    .replace(/(\n|; )--list .*/g, "")
    .replace("--font names one", "you choose Letters, under Style, from a file")
    .replace("--bpm", "`bpm` in the reel's text");
}
