//! How large the output is, and where the picture sits in it.

use glam::{UVec2, Vec2, uvec2};

use crate::vga::{HEIGHT, WIDTH};

/// What the flags say about size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sizing {
    pub scale: Option<u32>,
    pub size: Option<UVec2>,
    pub square_pixels: bool,
}

/// An output with the picture as large as fits in its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub size: UVec2,
    pub picture: UVec2,
}

impl Sizing {
    /// The canvas that was asked for, where each kind of output has its own `default_scale`.
    pub fn canvas(self, default_scale: u32) -> Canvas {
        self.fit(self.size.unwrap_or(self.shape() * self.scale.unwrap_or(default_scale)))
    }

    /// The canvas of an output whose size is given, such as a window that was resized.
    pub fn fit(self, size: UVec2) -> Canvas {
        let (size, shape) = (size.max(UVec2::ONE), self.shape());
        let widest = uvec2(size.x, (size.x * shape.y + shape.x / 2) / shape.x);
        let tallest = uvec2((size.y * shape.x + shape.y / 2) / shape.y, size.y);
        Canvas { size, picture: widest.min(tallest).max(UVec2::ONE) }
    }

    fn shape(self) -> UVec2 {
        uvec2(320, if self.square_pixels { 200 } else { 240 })
    }
}

impl Canvas {
    /// The largest output.
    pub const LIMIT: UVec2 = uvec2(7680, 4320);

    /// The top left of the picture.
    pub fn margin(self) -> UVec2 {
        (self.size - self.picture) / 2
    }

    /// A point of the canvas in screen pixels.
    pub fn to_screen(self, point: Vec2) -> Vec2 {
        let screen = Vec2::new(WIDTH as f32, HEIGHT as f32);
        (point - self.margin().as_vec2()) / self.picture.as_vec2() * screen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_keeps_its_shape() {
        let sizing = Sizing::default();
        assert_eq!(sizing.canvas(3).size, uvec2(960, 720));
        assert_eq!(Sizing { square_pixels: true, ..sizing }.canvas(1).picture, uvec2(320, 200));
        assert_eq!(sizing.fit(uvec2(1920, 1080)).margin(), uvec2(240, 0));
        assert_eq!(sizing.fit(uvec2(400, 900)).picture, uvec2(400, 300));
        assert_eq!(sizing.fit(uvec2(0, 1)).picture, UVec2::ONE);
    }
}
