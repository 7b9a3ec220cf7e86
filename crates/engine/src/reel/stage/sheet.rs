//! One layer's picture, on its way to the compositor.

use mode13h_core::vga::{Color, Screen, Shades, Tint};

/// A screen, and how many of its colours are in use.
#[derive(Clone, Debug, Default)]
pub struct LayerBuffer {
    pub screen: Screen,
    pub colors: usize,
    /// The compositor fades the sheet's share of the palette by this, and leaves the others alone.
    pub tint: Tint,
    /// When the palette is full, it takes the nearest of the others' colours, not a share of its own.
    pub borrows: bool,
}

impl LayerBuffer {
    /// A black sheet that will use so many colours.
    pub fn of_colors(colors: usize) -> Self {
        Self { colors, ..Self::default() }
    }

    /// Makes index 0 black and unused, for a bottom layer that won't cover the screen. Its own
    /// colour 0 moves to a new slot, or to the nearest colour if it has all 256.
    pub fn reserve_clear_slot(&mut self) {
        let Screen { page, palette } = &mut self.screen;
        let home = u8::try_from(self.colors.max(1)).ok();
        if let Some(spare) = home {
            palette[spare] = palette[0];
            self.colors = usize::from(spare) + 1;
        }
        let home = home.unwrap_or_else(|| palette.nearest(palette[0], Shades::new(1, 255)));
        page.pixels_mut()
            .iter_mut()
            .for_each(|pixel| *pixel = if *pixel == 0 { home } else { *pixel });
        palette[0] = Color::BLACK;
    }

    /// Clears pixels in an even pattern, until only `opacity` of them are left.
    pub fn dither(&mut self, opacity: f32) {
        let kept = (opacity * f32::from(LEVELS)).round() as u8;
        if kept >= LEVELS {
            return;
        }
        for (y, row) in self.screen.page.rows_mut().iter_mut().enumerate() {
            let masks: [u8; SIDE] =
                std::array::from_fn(|x| if rank(x, y) < kept { 0xFF } else { 0 });
            for pixels in row.as_chunks_mut::<SIDE>().0 {
                pixels.iter_mut().zip(masks).for_each(|(pixel, mask)| *pixel &= mask);
            }
        }
    }
}

/// The dither repeats in squares of this many pixels a side.
const SIDE: usize = 8;
const LEVELS: u8 = (SIDE * SIDE) as u8;

/// Bayer's order: each pixel to appear is as far as can be from those before it. Within any square of
/// four, opposite corners come first, and the smallest squares count for most.
fn rank(x: usize, y: usize) -> u8 {
    const CORNERS: [[u8; 2]; 2] = [[0, 2], [3, 1]];
    (0..SIDE.ilog2()).fold(0, |rank, bit| 4 * rank + CORNERS[y >> bit & 1][x >> bit & 1])
}
