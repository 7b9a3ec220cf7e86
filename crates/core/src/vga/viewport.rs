//! The central part of the screen that is shown.

use std::fmt;

use glam::{UVec2, Vec2, uvec2};

use crate::vga::{HEIGHT, PIXEL_ASPECT, WIDTH};

const SCREEN: UVec2 = uvec2(WIDTH as u32, HEIGHT as u32);

/// The largest central part of the 4:3 screen that has some shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its width and its height, as they were written.
    shape: Vec2,
}

impl Viewport {
    pub const WHOLE: Self = Self { shape: Vec2::new(4.0, 3.0) };
    /// One side may be at most this many times the other.
    pub const MAX_STRETCHED: f32 = 20.0;

    /// There is a view only if both sides are above 0 and the shape isn't a sliver.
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
