//! The ways to bring a picture to the size of a box.

use glam::{UVec2, Vec2};
use mode13h_core::vga::PIXEL_ASPECT;

use super::resample::Crop;

/// How a picture is brought to the size of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// All of it, as large as fits, in its true proportions.
    Contain,
    /// Over the whole box, in its true proportions, with its edges cut off.
    Cover,
    /// Pixel for pixel; its middle, if it is too large.
    None,
    /// Like `Contain`, but never enlarged, and pixel art that fits stays pixel for pixel. An SVG has
    /// no pixels to keep, and is enlarged all the same.
    Shrink,
    /// Over the whole box, whatever that does to its proportions.
    Stretch,
}

/// What fitting needs to know of a picture.
#[derive(Clone, Copy, Debug)]
pub struct Proportions {
    pub size: UVec2,
    /// A pixel's height over its width.
    pub pixel_aspect: f32,
}

impl Proportions {
    /// Works out how much of the picture is seen in `room`, and at what size.
    pub fn view(self, room: UVec2, fit: Fit, is_pixel_art: bool) -> Crop {
        let on_screen = self.size.as_vec2() * Vec2::new(1.0, self.pixel_aspect / PIXEL_ASPECT);
        let scales = room.as_vec2() / on_screen;
        let scaled = |scale: f32| {
            let size = (on_screen * scale).round().as_uvec2().clamp(UVec2::ONE, room);
            Crop { share: Vec2::ONE, size }
        };
        match fit {
            Fit::Contain => scaled(scales.min_element()),
            Fit::Cover => Crop { share: scales / scales.max_element(), size: room },
            Fit::Stretch => Crop { share: Vec2::ONE, size: room },
            Fit::Shrink if !is_pixel_art || self.size.cmpgt(room).any() => {
                scaled(scales.min_element().min(1.0))
            }
            Fit::Shrink | Fit::None => {
                let size = self.size.min(room);
                Crop { share: size.as_vec2() / self.size.as_vec2(), size }
            }
        }
    }
}
