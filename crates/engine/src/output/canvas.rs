//! How large the output is, and where the picture sits in it.

use glam::{UVec2, Vec2, Vec2Swizzles, uvec2};
use mode13h_core::vga::{Screen, Viewport};

use super::surround::{Glow, Surround};

/// What the flags say about size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sizing {
    pub scale: Option<u32>,
    pub size: Option<UVec2>,
    pub square_pixels: bool,
    pub view: Viewport,
    pub surround: Surround,
}

/// An output with the picture as large as fits in its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    pub size: UVec2,
    pub picture: UVec2,
    /// The part of the screen that the picture shows.
    pub view: Viewport,
    pub surround: Surround,
}

impl Sizing {
    /// The canvas that was asked for, where each kind of output has its own `default_scale`.
    pub fn canvas(self, default_scale: u32) -> Canvas {
        let scaled = self.shape() * self.scale.unwrap_or(default_scale) as f32;
        self.fit(self.size.unwrap_or(scaled.round().as_uvec2()))
    }

    /// The canvas of an output whose size is given, such as a window that was resized.
    pub fn fit(self, size: UVec2) -> Canvas {
        let (size, shape) = (size.max(UVec2::ONE), self.shape().as_dvec2());
        let fitted = (size.yx().as_dvec2() * shape / shape.yx()).round().as_uvec2();
        // A size that was rounded from the shape is filled, and gets no bar of one pixel.
        let is_the_shape = !self.view.is_whole() && (fitted.x == size.x || fitted.y == size.y);
        let picture = if is_the_shape { size } else { fitted.min(size).max(UVec2::ONE) };
        Canvas { size, picture, view: self.view, surround: self.surround }
    }

    fn shape(self) -> Vec2 {
        if self.square_pixels { self.view.size().as_vec2() } else { self.view.extent() }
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
        let share = (point - self.margin().as_vec2()) / self.picture.as_vec2();
        self.view.corner().as_vec2() + share * self.view.size().as_vec2()
    }

    pub fn has_bars(self) -> bool {
        self.size != self.picture
    }

    /// Fills the bars of a canvas in true colour. They are taken to start out black.
    pub fn paint_bars<P>(self, screen: &Screen, pixels: &mut [P], pixel: impl Fn([u8; 3]) -> P) {
        let glow = match self.surround {
            _ if !self.has_bars() => return,
            Surround::Flat([0, 0, 0]) | Surround::Clear => return,
            Surround::Flat(_) => None,
            Surround::Glow => {
                Some(Glow::new(screen, self.view, self.picture.as_vec2(), self.size.as_vec2()))
            }
        };
        let flat = if let Surround::Flat(rgb) = self.surround { rgb } else { [0; 3] };
        let (start, end) =
            (self.margin().as_usizevec2(), (self.margin() + self.picture).as_usizevec2());
        for (y, row) in pixels.chunks_exact_mut(self.size.x as usize).enumerate() {
            let covered = if (start.y..end.y).contains(&y) { start.x..end.x } else { 0..0 };
            let glow = glow.as_ref().map(|glow| glow.row(y));
            for x in (0..covered.start).chain(covered.end..row.len()) {
                row[x] = pixel(glow.as_ref().map_or(flat, |glow| glow(x)));
            }
        }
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
