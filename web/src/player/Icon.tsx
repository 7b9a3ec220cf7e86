// The controls' icons, drawn as text like the demo's fonts.

const ART = {
  play: `
    .##......
    .####....
    .######..
    .########
    .######..
    .####....
    .##......`,
  pause: `
    .###.###.
    .###.###.
    .###.###.
    .###.###.
    .###.###.
    .###.###.
    .###.###.`,
  previous: `
    ##......#
    ##....###
    ##..#####
    #########
    ##..#####
    ##....###
    ##......#`,
  next: `
    #......##
    ###....##
    #####..##
    #########
    #####..##
    ###....##
    #......##`,
  sound: `
    ...#...#.
    ..##.#..#
    ####..#.#
    ####..#.#
    ####..#.#
    ..##.#..#
    ...#...#.`,
  silence: `
    ...#.....
    ..##.....
    ####..#.#
    ####...#.
    ####..#.#
    ..##.....
    ...#.....`,
  tube: `
    ..#...#..
    ...#.#...
    #########
    #.....#.#
    #.....###
    #.....###
    #########`,
  fullscreen: `
    ###...###
    #.......#
    #.......#
    .........
    #.......#
    #.......#
    ###...###`,
  close: `
    .##...##.
    ..##.##..
    ...###...
    ...###...
    ...###...
    ..##.##..
    .##...##.`,
};

export type IconName = keyof typeof ART;

export function Icon({ name }: { name: IconName }) {
  const rows = ART[name].trim().split(/\s+/);
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return (
    <svg class="icon" viewBox="0 0 9 7" aria-hidden="true">
      <path d={runs.join("")} />
    </svg>
  );
}
