//! Which colours a picture has.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use image::RgbaImage;
use mode13h_core::vga::Color;

use super::decoded::OPAQUE_ENOUGH;

/// A colour is flat if it covers at least one pixel in this many.
const RAREST_FLAT: usize = 400;

/// What the DAC keeps of a pixel, unless the pixel is a hole.
pub fn visible(&[red, green, blue, alpha]: &[u8; 4]) -> Option<Color> {
    (alpha >= OPAQUE_ENOUGH).then(|| Color::from_rgb([red, green, blue]))
}

pub fn has_holes(image: &RgbaImage) -> bool {
    image.as_chunks().0.iter().any(|pixel| visible(pixel).is_none())
}

/// Collects the different colours of some images, and gives up once there are more than 256.
pub struct ColorSet {
    is_seen: Vec<bool>,
    colors: Vec<Color>,
}

impl ColorSet {
    pub fn new() -> Self {
        Self { is_seen: vec![false; 64 * 64 * 64], colors: Vec::new() }
    }

    pub fn add(&mut self, image: &RgbaImage) {
        for color in image.as_chunks().0.iter().filter_map(visible) {
            if self.colors.len() > 256 {
                return;
            }
            let [red, green, blue] = color.levels().map(usize::from);
            if !std::mem::replace(&mut self.is_seen[(red * 64 + green) * 64 + blue], true) {
                self.colors.push(color);
            }
        }
    }

    /// The colours, darkest first, unless there are more than 256.
    pub fn few(mut self) -> Option<Vec<Color>> {
        self.colors.sort_by_key(|&color| (color.distance(Color::BLACK), color));
        (self.colors.len() <= 256).then_some(self.colors)
    }
}

/// An image's different colours, darkest first, unless there are more than 256.
pub fn few_colors(image: &RgbaImage) -> Option<Vec<Color>> {
    let mut color_set = ColorSet::new();
    color_set.add(image);
    color_set.few()
}

/// Finds up to `most` colours that fill areas of a drawing, as opposed to smoothing its edges.
pub fn flat_colors(image: &RgbaImage, most: usize) -> Vec<Color> {
    let pixels = image.as_chunks().0;
    let mut areas = BTreeMap::new();
    for run in pixels.chunk_by(|a, b| a == b) {
        if let Some(color) = visible(&run[0]) {
            *areas.entry(color).or_insert(0) += run.len();
        }
    }
    areas.retain(|_, area| *area > pixels.len() / RAREST_FLAT);
    let mut colors: Vec<Color> = areas.keys().copied().collect();
    colors.sort_by_key(|color| Reverse(areas[color]));
    colors.truncate(most);
    colors
}
