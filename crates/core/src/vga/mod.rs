//! The machine: pages of 320x200 colour indices, and a palette of 256 six-bit colours.

mod bios;
mod color;
mod page;
mod palette;
mod ramp;
mod shades;
mod tint;
mod viewport;

pub use color::{Color, Dac};
use glam::Vec2;
pub(crate) use page::MEMORY_ROWS;
pub use page::Page;
pub use palette::Palette;
pub use ramp::Ramp;
pub use shades::Shades;
pub use tint::Tint;
pub use viewport::Viewport;

/// Pixels in a row.
pub const WIDTH: usize = 320;
/// Rows on a page.
pub const HEIGHT: usize = 200;
/// The middle of the screen.
pub const CENTER: Vec2 = Vec2::new(160.0, 100.0);
/// A pixel's height over its width on the 4:3 screen. Divide heights by it to keep things round.
pub const PIXEL_ASPECT: f32 = 1.2;

/// One whole frame: what is in video memory and what is in the DAC.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Screen {
    /// The colour index of every pixel.
    pub page: Page,
    /// The colour of every index.
    pub palette: Palette,
}

impl Screen {
    /// Sets every pixel to index 0 and every colour to black.
    pub fn clear(&mut self) {
        self.page.clear(0);
        self.palette = Palette::default();
    }

    /// Becomes a copy of `other` without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.page.copy_from(&other.page);
        self.palette.clone_from(&other.palette);
    }

    /// The colour of every pixel, row by row.
    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.page.pixels().iter().map(|&index| self.palette[index])
    }
}
