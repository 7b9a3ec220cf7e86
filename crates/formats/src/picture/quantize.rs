//! From true colour to a few palette slots.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use glam::IVec3;
use image::RgbaImage;
use mode13h_core::draw::{Matcher, Reduction, Sprite};
use mode13h_core::vga::{Color, Shades};
use quantizr::{Image, Options, QuantizeResult};

use super::decoded::OPAQUE_ENOUGH;
use super::fitting::FittedPicture;

/// The most error, in eight-bit levels, that a pixel passes on. More would smear across edges.
const MAX_ERROR: i32 = 24;
/// The most pixels that colours are chosen from. So many six-bit levels add up exactly in an `f32`.
const MAX_SAMPLES: usize = 1 << 18;

/// Like [`quantize`], into a run of slots that may begin with the mask's.
pub fn quantize_within(image: &RgbaImage, keep: &[Color], shades: Shades) -> FittedPicture {
    let needs_all =
        || !has_holes(image) && few_colors(image).is_some_and(|all| all.len() == shades.count());
    let shades = usable(shades, needs_all);
    let (sprite, colors) = quantize(image, keep, shades.first(), shades.count());
    FittedPicture::still(sprite, shades.first(), colors)
}

/// Leaves out slot 0, which is the mask's, unless the picture needs every slot and no mask.
pub fn usable(shades: Shades, needs_all: impl FnOnce() -> bool) -> Shades {
    if shades.first() == 0 && shades.count() > 1 && !needs_all() {
        Shades::new(1, shades.count() - 1)
    } else {
        shades
    }
}

/// Gives the image as indices counted from `first`, with 0 for a hole, and at most `slots` colours.
/// The colours in `keep` stay exact if there is room.
pub fn quantize(
    image: &RgbaImage,
    keep: &[Color],
    first: u8,
    slots: usize,
) -> (Sprite, Vec<Color>) {
    let (colors, are_flat) = match few_colors(image) {
        Some(all) if all.len() <= slots => (all, true),
        Some(all) if all.len() <= slots + slots / 8 => (merged(&all, slots), true),
        _ if keep.is_empty() || keep.len() > slots => (choose(image, &[], slots), false),
        _ => ([keep, &choose(image, keep, slots - keep.len())].concat(), true),
    };
    (dither(image, &colors, first, are_flat), colors)
}

/// Joining the closest few does less harm than choosing them all afresh.
fn merged(colors: &[Color], slots: usize) -> Vec<Color> {
    let mut reduction = Reduction::default();
    reduction.fit(colors, slots);
    reduction.colors().to_vec()
}

/// Chooses colours for the pixels that `taken` doesn't cover, by median cut and then k-means.
fn choose(image: &RgbaImage, taken: &[Color], slots: usize) -> Vec<Color> {
    let taken = BTreeSet::from_iter(taken);
    let pixels = image.as_chunks().0.iter().filter_map(visible);
    let samples = samples(&pixels.filter(|color| !taken.contains(color)).collect::<Vec<_>>());
    let mut options = Options::default();
    let image = Image::new(samples.as_flattened(), samples.len(), 1);
    let (Ok(image), Ok(())) = (image, options.set_max_colors(slots as i32)) else {
        // `quantizr` refuses a palette of fewer than two.
        return mean(&samples).into_iter().take(slots).collect();
    };
    let result = QuantizeResult::quantize(&image, &options);
    let palette = result.get_palette();
    let entries = palette.entries.iter().take(palette.count as usize);
    BTreeSet::from_iter(entries.map(|it| Color::new(it.r, it.g, it.b))).into_iter().collect()
}

/// Stratified sampling: one pixel from each run, at a place that moves on so as not to favour any
/// column.
///
/// `quantizr` sums in `f32`, and can panic if rounding puts a mean outside its cluster, so the
/// samples are few enough to sum exactly. Their alpha is 1, so that it adds exactly nothing to a
/// distance, whose terms NEON and SSE sum in different orders.
fn samples(pixels: &[Color]) -> Vec<[u8; 4]> {
    let runs = pixels.chunks(pixels.len().div_ceil(MAX_SAMPLES).max(1)).enumerate();
    let levels = runs.map(|(number, run)| run[number % run.len()].levels());
    levels.map(|[red, green, blue]| [red, green, blue, 1]).collect()
}

fn mean(samples: &[[u8; 4]]) -> Option<Color> {
    let level = |channel: usize| {
        let sum: usize = samples.iter().map(|sample| usize::from(sample[channel])).sum();
        Some((sum + samples.len() / 2).checked_div(samples.len())? as u8)
    };
    Some(Color::new(level(0)?, level(1)?, level(2)?))
}

/// Diffuses errors as Floyd and Steinberg did. If colours `are_flat`, a pixel that has its exact
/// colour is left alone, so that a drawing's plain areas get no speckles.
fn dither(image: &RgbaImage, colors: &[Color], first: u8, are_flat: bool) -> Sprite {
    let width = image.width() as usize;
    let levels = |rgb: [u8; 3]| IVec3::from(rgb.map(i32::from));
    let mut matcher = Matcher::new(colors, Shades::new(0, colors.len()));
    let mut errors = [(); 2].map(|()| vec![IVec3::ZERO; width + 2]);
    let mut indices = Vec::with_capacity(image.len() / 4);
    for row in image.as_chunks().0.chunks(width) {
        let [here, below] = &mut errors;
        for (x, pixel) in row.iter().enumerate() {
            let Some(color) = visible(pixel) else {
                indices.push(0);
                continue;
            };
            if are_flat && colors[usize::from(matcher.nearest(color))] == color {
                indices.push(first + matcher.nearest(color));
                continue;
            }
            let wanted = levels([pixel[0], pixel[1], pixel[2]]) + here[x + 1] / 16;
            let wanted = wanted.clamp(IVec3::ZERO, IVec3::splat(255));
            let place = matcher.nearest(Color::from_rgb(wanted.as_u8vec3().into()));
            indices.push(first + place);
            let error = wanted - levels(colors[usize::from(place)].to_rgb());
            let error = error.clamp(IVec3::splat(-MAX_ERROR), IVec3::splat(MAX_ERROR));
            here[x + 2] += error * 7;
            below[x] += error * 3;
            below[x + 1] += error * 5;
            below[x + 2] += error;
        }
        here.fill(IVec3::ZERO);
        errors.swap(0, 1);
    }
    Sprite::from_pixels(width, indices)
}

/// A colour is flat if it covers at least one pixel in this many.
const RAREST_FLAT: usize = 400;

/// What the DAC keeps of a pixel, unless the pixel is a hole.
pub fn visible(&[red, green, blue, alpha]: &[u8; 4]) -> Option<Color> {
    (alpha >= OPAQUE_ENOUGH).then(|| Color::from_rgb([red, green, blue]))
}

fn has_holes(image: &RgbaImage) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_slots_is_filled() {
        let image = RgbaImage::from_fn(256, 256, |x, y| [x as u8, y as u8, 0, 255].into());
        assert_eq!(choose(&image, &[], 1), [Color::new(32, 32, 0)]);
        for slots in [0, 2, 256] {
            assert_eq!(choose(&image, &[], slots).len(), slots);
        }
        assert_eq!([1, 2].map(|slots| choose(&RgbaImage::new(1, 1), &[], slots)), [[], []]);
    }
}
