//! The machine: pages of 320x200 colour indices, and a palette of 256 six-bit colours.

mod color;
mod page;
mod palette;
mod shades;

use std::fmt;

pub use color::{Color, Dac, Ramp};
use glam::{UVec2, Vec2, uvec2};
pub(crate) use page::MEMORY_ROWS;
pub use page::Page;
pub use palette::{Palette, Tint};
pub use shades::Shades;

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

const SCREEN: UVec2 = uvec2(WIDTH as u32, HEIGHT as u32);

/// The largest central part of the 4:3 screen that has some aspect ratio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its width and its height, as they were written.
    shape: Vec2,
}

impl Viewport {
    /// All of the screen.
    pub const WHOLE: Self = Self { shape: Vec2::new(4.0, 3.0) };
    /// One side may be at most this many times the other.
    pub const MAX_STRETCHED: f32 = 20.0;

    /// There is a viewport only if both sides are above 0 and the shape isn't a sliver.
    pub fn new(shape: Vec2) -> Option<Self> {
        let is_sound = shape.is_finite() && shape.min_element() > 0.0;
        (is_sound && shape.max_element() <= Self::MAX_STRETCHED * shape.min_element())
            .then_some(Self { shape })
    }

    /// Its size in square pixels, each as wide as one of the screen's.
    pub fn extent(self) -> Vec2 {
        let screen = Vec2::new(WIDTH as f32, (HEIGHT as f32 * PIXEL_ASPECT).round());
        self.shape * (screen / self.shape).min_element()
    }

    /// How many of the screen's columns and rows it has.
    pub fn size(self) -> UVec2 {
        (self.extent() / Vec2::new(1.0, PIXEL_ASPECT)).round().as_uvec2().min(SCREEN)
    }

    /// Its top left pixel.
    pub fn corner(self) -> UVec2 {
        (SCREEN - self.size()) / 2
    }

    /// The point that is so much of the way across it and down it.
    pub fn at(self, share: Vec2) -> Vec2 {
        SCREEN.as_vec2() / 2.0 + (share - 0.5) * self.size().as_vec2()
    }

    /// Whether it leaves none of the screen out.
    pub fn is_whole(self) -> bool {
        self.size() == SCREEN
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl fmt::Display for Viewport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.shape.x, self.shape.y)
    }
}
