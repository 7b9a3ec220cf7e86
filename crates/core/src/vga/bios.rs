//! The palette that the video BIOS loads on entering mode 13h.

use super::{Color, Palette};

const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];

/// The five levels that make each ring of hues: three brightnesses by three saturations.
const RINGS: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];
const HUES: usize = 24;

impl Palette {
    /// The default palette: 16 EGA colours, 16 greys, nine rings of 24 hues and eight blacks.
    pub fn bios() -> Self {
        let greys = GREYS.map(|level| Color::new(level, level, level));
        let rings = RINGS.iter().flat_map(|levels| (0..HUES).map(|hue| ring_color(levels, hue)));
        let mut palette = Self::default();
        for (index, color) in (0..=u8::MAX).zip((0..16).map(ega_color).chain(greys).chain(rings)) {
            palette[index] = color;
        }
        palette
    }
}

fn ega_color(index: u8) -> Color {
    let level = |bit: u8| 42 * u8::from(index & bit != 0) + 21 * u8::from(index & 8 != 0);
    // Dark yellow is brown, as on IBM's monitors.
    if index == 6 { Color::new(42, 21, 0) } else { Color::new(level(4), level(2), level(1)) }
}

fn ring_color(levels: &[u8; 5], hue: usize) -> Color {
    let level = |hue: usize| match hue % HUES {
        rising @ 0..=3 => levels[rising],
        4..=12 => levels[4],
        falling @ 13..=15 => levels[16 - falling],
        _ => levels[0],
    };
    Color::new(level(hue), level(hue + 16), level(hue + 8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn well_known_entries_are_right() {
        let palette = Palette::bios();
        for (index, levels) in [
            (1, [0, 0, 42]),
            (6, [42, 21, 0]),
            (14, [63, 63, 21]),
            (23, [24, 24, 24]),
            (32, [0, 0, 63]),
            (40, [63, 0, 0]),
            (42, [63, 31, 0]),
            (48, [0, 63, 0]),
            (247, [11, 12, 16]),
            (248, [0, 0, 0]),
        ] {
            assert_eq!(palette[index].levels(), levels, "index {index}");
        }
    }
}
