//! From true colour to a few palette slots.

use std::collections::BTreeSet;

use glam::IVec3;
use image::RgbaImage;
use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::draw::{Reduction, Sprite};
use crate::vga::Color;

/// The most error, in eight-bit levels, that a pixel passes on. More would smear across edges.
const MOST_ERROR: i32 = 24;

/// What the DAC keeps of a pixel, unless it is more transparent than not.
pub fn visible(&[red, green, blue, alpha]: &[u8; 4]) -> Option<Color> {
    (alpha >= 128).then(|| Color::from_rgb([red, green, blue]))
}

/// An image's different colours, darkest first, unless there are more than 256.
pub fn few_colors(image: &RgbaImage) -> Option<Vec<Color>> {
    let mut colors = BTreeSet::new();
    for run in image.as_chunks().0.chunk_by(|a, b| a == b) {
        colors.extend(visible(&run[0]));
        if colors.len() > 256 {
            return None;
        }
    }
    let mut colors = Vec::from_iter(colors);
    colors.sort_by_key(|color| color.distance(Color::BLACK));
    Some(colors)
}

/// At most `slots` colours, and the image as indices counted from `first`, with 0 for transparent.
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

/// Wu's method, over the pixels that `taken` doesn't cover.
fn choose(image: &RgbaImage, taken: &[Color], slots: usize) -> Vec<Color> {
    let taken = BTreeSet::from_iter(taken);
    let wanted = |pixel: &&[u8; 4]| visible(pixel).is_some_and(|color| !taken.contains(&color));
    let pixels = image.as_chunks().0.iter().filter(wanted);
    let pixels: Vec<Srgb<u8>> = pixels.map(|&[r, g, b, _]| Srgb::new(r, g, b)).collect();
    let histogram = WuU8x3::run_slice(&pixels, BinnerU8x3::<32, 64, 32>::new());
    let (Ok(histogram), Some(slots)) = (histogram, PaletteSize::try_from_usize(slots)) else {
        return Vec::new();
    };
    histogram.palette(slots).iter().map(|&color| Color::from_rgb(color.into())).collect()
}

/// Floyd and Steinberg's error diffusion. If colours `are_flat`, a pixel that has its exact colour
/// is left alone, so that a drawing's plain areas get no speckles.
fn dither(image: &RgbaImage, colors: &[Color], first: u8, are_flat: bool) -> Sprite {
    let width = image.width() as usize;
    let levels = |rgb: [u8; 3]| IVec3::from(rgb.map(i32::from));
    let mut nearest = Nearest::new(colors);
    let mut errors = [(); 2].map(|()| vec![IVec3::ZERO; width + 2]);
    let mut indices = Vec::with_capacity(image.len() / 4);
    for row in image.as_chunks().0.chunks(width) {
        let [here, below] = &mut errors;
        for (x, pixel) in row.iter().enumerate() {
            let Some(color) = visible(pixel) else {
                indices.push(0);
                continue;
            };
            if are_flat && colors[nearest.to(color)] == color {
                indices.push(first + nearest.to(color) as u8);
                continue;
            }
            let wanted = levels([pixel[0], pixel[1], pixel[2]]) + here[x + 1] / 16;
            let wanted = wanted.clamp(IVec3::ZERO, IVec3::splat(255));
            let place = nearest.to(Color::from_rgb(wanted.as_u8vec3().into()));
            indices.push(first + place as u8);
            let error = wanted - levels(colors[place].to_rgb());
            let error = error.clamp(IVec3::splat(-MOST_ERROR), IVec3::splat(MOST_ERROR));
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

/// Remembers, for each colour of the DAC that comes up, the nearest in a list.
struct Nearest<'a> {
    colors: &'a [Color],
    known: Vec<Option<u8>>,
}

impl<'a> Nearest<'a> {
    fn new(colors: &'a [Color]) -> Self {
        Self { colors, known: vec![None; 1 << 18] }
    }

    fn to(&mut self, color: Color) -> usize {
        let [red, green, blue] = color.levels().map(usize::from);
        let search = || {
            let ranked = (0..).zip(self.colors).map(|(place, c)| c.distance(color) << 8 | place);
            ranked.min().unwrap_or(0) as u8
        };
        usize::from(*self.known[red << 12 | green << 6 | blue].get_or_insert_with(search))
    }
}
