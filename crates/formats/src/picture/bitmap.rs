//! A picture made of pixels, kept no larger than the screen can use.

use glam::{UVec2, uvec2};
use image::RgbaImage;
use mode13h_core::vga::{Color, Shades};

use super::cycle::Painting;
use super::decoded::Decoded;
use super::fitting::FittedPicture;
use super::quantize::{few_colors, quantize_within};
use super::resample::{Crop, keep_hairlines, middle, shrunk, size_of};

/// A huge picture is kept only at about this size, and its middle at full detail.
const AMPLE: UVec2 = uvec2(640, 400);
/// The longest side of a fitted picture.
pub const LONGEST: u32 = 2048;

#[derive(Clone, Debug)]
pub struct Bitmap {
    pixels: Pixels,
    /// This is empty for a photo, which has more than 256.
    colors: Vec<Color>,
    key_shows: bool,
    painting: Option<Box<Painting>>,
}

impl Bitmap {
    pub fn new(decoded: Decoded) -> Self {
        Self {
            colors: few_colors(&decoded.image).unwrap_or_default(),
            key_shows: decoded.key_shows,
            painting: Painting::of(&decoded).map(Box::new),
            pixels: Pixels::new(decoded.image),
        }
    }

    pub fn is_pixel_art(&self) -> bool {
        !self.colors.is_empty()
    }

    pub fn fitted(&self, view: Crop, shades: Shades) -> FittedPicture {
        let cycling = self.painting.as_ref().and_then(|painting| painting.fitted(view, shades));
        cycling.unwrap_or_else(|| {
            let solid = (self.key_shows && shades.first() == 0).then(|| self.pixels.solid());
            let image = solid.as_ref().unwrap_or(&self.pixels).resampled(view, self.is_pixel_art());
            quantize_within(&image, &self.colors, shades)
        })
    }
}

/// What is kept of an image for resampling.
#[derive(Clone, Debug)]
pub struct Pixels {
    size: UVec2,
    whole: RgbaImage,
    /// This is kept only if `whole` has been shrunk.
    middle: Option<RgbaImage>,
}

impl Pixels {
    pub fn new(image: RgbaImage) -> Self {
        let size = size_of(&image);
        match (size / AMPLE).min_element().max(size.max_element() / LONGEST) {
            0 | 1 => Self { size, whole: image, middle: None },
            factor => {
                Self { size, whole: shrunk(&image, factor), middle: Some(middle(&image, AMPLE)) }
            }
        }
    }

    /// Pixel art is enlarged by repeating its pixels, and all else is smoothed.
    pub fn resampled(&self, view: Crop, is_pixel_art: bool) -> RgbaImage {
        let seen = view.source_size(self.size);
        let detail = self.middle.as_ref().unwrap_or(&self.whole);
        if seen == view.size && seen.cmple(size_of(detail)).all() {
            middle(detail, seen)
        } else if is_pixel_art && self.middle.is_none() && seen.cmple(view.size).all() {
            view.nearest(&self.whole)
        } else {
            let mut image = view.smooth(&self.whole);
            if seen.cmpgt(view.size).any() {
                keep_hairlines(&mut image);
            }
            image
        }
    }

    fn solid(&self) -> Self {
        let mut solid = self.clone();
        solid.whole.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        solid
    }
}
