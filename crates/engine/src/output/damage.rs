//! Dirty spans: what has to be painted again, when one frame follows another.

use std::ops::Range;

use mode13h_core::vga::{HEIGHT, Screen, WIDTH};

/// Rows are compared in chunks of this many pixels, which is quick.
const CHUNK: usize = 16;

/// For each row of the screen, the columns within which it may look different.
pub struct Damage([Range<usize>; HEIGHT]);

impl Damage {
    /// All of the screen.
    pub const WHOLE: Self = Self([const { 0..WIDTH }; HEIGHT]);

    /// Where two frames differ, by index or by colour.
    pub fn between(before: &Screen, now: &Screen) -> Self {
        let (old_colors, colors) = (before.palette.colors(), now.palette.colors());
        let is_recolored: [bool; 256] = std::array::from_fn(|at| old_colors[at] != colors[at]);
        let any_recolored = is_recolored.contains(&true);
        let differs = |(old, new): (&[u8; CHUNK], &[u8; CHUNK])| {
            old != new || any_recolored && new.iter().any(|&at| is_recolored[usize::from(at)])
        };
        Self(std::array::from_fn(|y| {
            let [old, new] = [before, now].map(|screen| screen.page.rows()[y].as_chunks().0);
            let chunks = || old.iter().zip(new);
            let Some(first) = chunks().position(differs) else { return 0..0 };
            first * CHUNK..(chunks().rposition(differs).unwrap_or(first) + 1) * CHUNK
        }))
    }

    /// The columns that take in all the damage to these rows. Rows past the last have none.
    #[inline]
    pub fn columns(&self, rows: Range<usize>) -> Range<usize> {
        let damaged = self.0[rows.start..rows.end.min(HEIGHT)].iter().filter(|it| !it.is_empty());
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        damaged.cloned().reduce(span).unwrap_or_default()
    }

    /// From the first damaged row to the last.
    pub fn rows(&self) -> Range<usize> {
        let is_damaged = |columns: &Range<usize>| !columns.is_empty();
        let first = self.0.iter().position(is_damaged).unwrap_or(0);
        first..self.0.iter().rposition(is_damaged).map_or(0, |last| last + 1)
    }
}

#[cfg(test)]
mod tests {
    use mode13h_core::vga::Color;

    use super::*;

    #[test]
    fn a_pixel_is_damaged_by_its_index_or_by_its_colour() {
        let mut before = Screen::default();
        before.page.put(100, 7, 5);
        let mut now = before.clone();
        now.palette[6] = Color::WHITE;
        assert!(Damage::between(&before, &now).rows().is_empty());

        now.palette[5] = Color::WHITE;
        now.page.put(319, 9, 1);
        let damage = Damage::between(&before, &now);
        assert_eq!(damage.rows(), 7..10);
        assert_eq!([7..8, 8..9, 7..300].map(|rows| damage.columns(rows)), [96..112, 0..0, 96..320]);
    }
}
