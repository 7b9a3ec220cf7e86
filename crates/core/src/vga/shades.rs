//! Runs of palette slots, so that "brighter" means "a higher index".

use std::ops::RangeInclusive;

/// A run of neighbouring palette slots. An effect lays out its palette as a chain of them:
///
/// ```
/// # use mode13h_core as mode13h;
/// use mode13h::vga::Shades;
///
/// const STARS: Shades = Shades::new(1, 16);
/// const SKY: Shades = STARS.then(32);
/// assert_eq!((STARS.at(1.0), SKY.first(), SKY.end()), (16, 17, 49));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shades {
    first: u8,
    last: u8,
}

impl Shades {
    /// `count` slots from `first`: at least one, and none past 255.
    #[inline]
    pub const fn new(first: u8, count: usize) -> Self {
        let more = count.saturating_sub(1);
        Self { first, last: first.saturating_add(if more > 255 { 255 } else { more as u8 }) }
    }

    /// The `count` slots that follow these, as far as the palette goes. After slot 255 comes 255 again.
    #[must_use]
    #[inline]
    pub const fn then(self, count: usize) -> Self {
        Self::new(self.last.saturating_add(1), count)
    }

    /// The lowest index.
    #[inline]
    pub const fn first(self) -> u8 {
        self.first
    }

    /// The highest index.
    #[inline]
    pub const fn last(self) -> u8 {
        self.last
    }

    /// One past the highest index: the colour count of an effect whose last run this is.
    #[inline]
    pub const fn end(self) -> usize {
        self.last as usize + 1
    }

    /// How many slots there are.
    #[inline]
    pub const fn count(self) -> usize {
        self.end() - self.first as usize
    }

    /// Every index, lowest first.
    #[inline]
    pub const fn indices(self) -> RangeInclusive<u8> {
        self.first..=self.last
    }

    /// The index `steps` above the first, or the last if there aren't so many.
    #[inline]
    pub fn nth(self, steps: usize) -> u8 {
        self.first + steps.min(usize::from(self.last - self.first)) as u8
    }

    /// The index nearest to `t` of the way along; `t` is held to 0..=1.
    #[inline]
    pub fn at(self, t: f32) -> u8 {
        self.rounded(t, 0.5)
    }

    /// Ordered dither: like [`at`](Self::at), but neighbouring pixels round differently, by a Bayer
    /// matrix, which hides banding.
    #[inline]
    pub fn dithered(self, t: f32, x: usize, y: usize) -> u8 {
        const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        self.rounded(t, (f32::from(BAYER[y % 4][x % 4]) + 0.5) / 16.0)
    }

    #[inline]
    fn rounded(self, t: f32, bias: f32) -> u8 {
        let steps = self.last - self.first;
        self.first + ((t * f32::from(steps) + bias) as u8).min(steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_never_leave_the_run() {
        let shades = Shades::new(250, 100);
        assert_eq!(shades.indices(), 250..=255);
        assert_eq!([-3.0, f32::NAN, 0.4, 7.0].map(|t| shades.at(t)), [250, 250, 252, 255]);
        assert_eq!(shades.nth(usize::MAX), 255);
    }

    #[test]
    fn dithering_keeps_the_average() {
        let lit = (0..16).filter(|i| Shades::new(0, 2).dithered(0.25, i % 4, i / 4) == 1);
        assert_eq!(lit.count(), 4);
    }
}
