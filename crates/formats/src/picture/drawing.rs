//! Vector pictures, which are rasterised afresh at each size that is asked for.

use std::fmt::Debug;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::resample::{Crop, Region, keep_hairlines, size_of};
use super::retouch::Retouch;

/// A drawing is measured by drawing it with this many pixels on its longer side.
const SURVEY_SIDE: f32 = 512.0;

/// What the reader of a vector format gives.
pub trait Rasterize: Debug + Send + Sync {
    /// Draws the rectangle of size `seen` at `corner`, in the drawing's own units. The image is
    /// smaller than `wanted` where that would take too long.
    fn rasterize(&self, corner: Vec2, seen: Vec2, wanted: UVec2) -> Option<RgbaImage>;
}

#[derive(Clone, Debug)]
pub struct Drawing {
    shapes: Arc<dyn Rasterize>,
    /// The corner and the size of the part that is shown, in the drawing's own units.
    corner: Vec2,
    size: Vec2,
    pub retouch: Retouch,
}

impl Drawing {
    pub fn new(shapes: impl Rasterize + 'static, size: Vec2) -> Self {
        Self { shapes: Arc::new(shapes), corner: Vec2::ZERO, size, retouch: Retouch::default() }
    }

    /// Its size in whole pixels, as a browser would show it.
    pub fn stated_size(&self) -> UVec2 {
        self.size.round().as_uvec2().max(UVec2::ONE)
    }

    /// A pixel's height over its width, which makes up for the rounding of the stated size.
    pub fn pixel_aspect(&self) -> f32 {
        let pixel = self.size / self.stated_size().as_vec2();
        pixel.y / pixel.x
    }

    /// Draws all of it, with this many pixels on its longer side.
    pub fn render_within(&self, side: f32) -> RgbaImage {
        let size = (self.size / self.size.max_element() * side).round().as_uvec2();
        self.render(Crop { share: Vec2::ONE, size: size.max(UVec2::ONE) })
    }

    pub fn survey(&self) -> RgbaImage {
        self.render_within(SURVEY_SIDE)
    }

    /// The drawing without its clear margins, unless it is blank.
    pub fn trimmed(&self) -> Option<Self> {
        let survey = self.survey();
        let mark = Region::around(&survey, 1)?;
        let unit = self.size / UVec2::from(survey.dimensions()).as_vec2();
        let corner = self.corner + mark.corner.as_vec2() * unit;
        Some(Self { corner, size: mark.size.as_vec2() * unit, ..self.clone() })
    }

    pub fn render(&self, view: Crop) -> RgbaImage {
        let seen = self.size * view.share;
        let corner = self.corner + (self.size - seen) / 2.0;
        let mut image = match self.shapes.rasterize(corner, seen, view.size) {
            Some(image) if size_of(&image) == view.size => image,
            Some(coarse) => Crop { share: Vec2::ONE, ..view }.smooth(&coarse),
            None => RgbaImage::new(view.size.x, view.size.y),
        };
        keep_hairlines(&mut image);
        self.retouch.apply(&mut image);
        image
    }
}
