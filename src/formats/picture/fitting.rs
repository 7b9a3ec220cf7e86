//! A loaded picture, and how it is fitted to a box and a run of palette slots.

use glam::{UVec2, Vec2, uvec2};
use image::{GrayImage, RgbaImage};

use super::artwork::{Artwork, Cycling};
use super::cycle::Cycle;
use super::decoded::Decoded;
use super::quantize::{few_colors, quantize, visible};
use super::resample::{View, middle, shrunk, size_of};
use crate::draw::{Reduction, Sprite};
use crate::vga::{CENTER, Color, PIXEL_ASPECT, Palette, Shades};

/// A huge picture is kept only at about this size, and its middle at full detail.
const AMPLE: UVec2 = uvec2(640, 400);
/// The longest side of a fitted picture.
const LONGEST: u32 = 2048;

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
    /// Like `Contain`, but never enlarged, and pixel art that fits stays pixel for pixel.
    Shrink,
    /// Over the whole box, whatever that does to its proportions.
    Stretch,
}

/// A picture of any size and depth. An effect asks for it in the size and the colours that it has
/// room for:
///
/// ```
/// use mode13h::formats::{File, Fit, load_picture};
/// use mode13h::vga::{CENTER, Screen, Shades};
///
/// let picture = load_picture(&File::from_bytes("dot.img", vec![1, 0, 1, 0, 14]))?;
/// let art = picture.on_screen(Fit::Cover, Shades::new(1, 64));
///
/// let mut screen = Screen::default();
/// art.draw(&mut screen.page, CENTER);
/// art.set_colors(&mut screen.palette, 0.0);
/// assert_eq!(screen.palette[screen.page.pixels()[0]].levels(), [63, 63, 21]);
/// # anyhow::Ok(())
/// ```
///
/// Colours stay exact if there are slots enough, and are otherwise quantised and dithered. Index 0
/// is kept for the mask. Shades that start at 0 say that nothing lies beneath, and an opaque
/// picture may then use that slot if it needs them all.
#[derive(Clone, Debug)]
pub struct Picture {
    size: UVec2,
    pixel_aspect: f32,
    key_shows: bool,
    whole: RgbaImage,
    /// Only if `whole` has been shrunk.
    middle: Option<RgbaImage>,
    /// Empty for a photo, which has more than 256.
    colors: Vec<Color>,
    painting: Option<Painting>,
}

/// A picture with colour cycling, in which two indices differ even where their colours don't.
#[derive(Clone, Debug)]
struct Painting {
    indices: GrayImage,
    palette: Palette,
    cycles: Vec<Cycle>,
    transparent: Option<u8>,
}

impl Picture {
    pub(super) fn new(decoded: Decoded) -> Self {
        let Decoded { image, palette: table, cycling, pixel_aspect, key_shows, .. } = decoded;
        let painting = cycling.map(|(indices, cycles)| {
            let mut palette = Palette::default();
            palette.set(0, &table.into_iter().map(Color::from_rgb).collect::<Vec<_>>());
            let hole = image.pixels().zip(indices.iter()).find(|(pixel, _)| pixel[3] == 0);
            Painting { transparent: hole.map(|(_, &index)| index), indices, palette, cycles }
        });
        let (size, colors) = (size_of(&image), few_colors(&image).unwrap_or_default());
        let factor = (size / AMPLE).min_element().max(size.max_element() / LONGEST);
        let (whole, middle) = match factor {
            0 | 1 => (image, None),
            _ => (shrunk(&image, factor), Some(middle(&image, AMPLE))),
        };
        Self { size, pixel_aspect, key_shows, whole, middle, colors, painting }
    }

    /// Its width and height in its own pixels.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// Fitted to the whole screen.
    pub fn on_screen(&self, fit: Fit, shades: Shades) -> Artwork {
        self.in_box(CENTER * 2.0, fit, shades)
    }

    /// For a texture: a square whose side is the power of two at or above `side`, up to 2048.
    pub fn in_square(&self, side: usize, shades: Shades) -> Artwork {
        let side = side.min(LONGEST as usize).next_power_of_two();
        self.in_box(Vec2::splat(side as f32), Fit::Stretch, shades)
    }

    /// Fitted to a box of screen pixels, up to 2048 each way. The result may not fill the box.
    pub fn in_box(&self, size: Vec2, fit: Fit, shades: Shades) -> Artwork {
        let room = size.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(LONGEST));
        let view = self.view(room, fit);
        let cycling = self.painting.as_ref().and_then(|painting| painting.artwork(view, shades));
        cycling.unwrap_or_else(|| {
            let image = self.resampled(view, self.key_shows && shades.first() == 0);
            let needs_all = || {
                !has_holes(&image) && few_colors(&image).is_some_and(|c| c.len() == shades.count())
            };
            let (first, slots) = usable(shades, needs_all);
            let (sprite, colors) = quantize(&image, &self.colors, first, slots);
            Artwork { sprite, first, colors, cycling: None }
        })
    }

    fn view(&self, room: UVec2, fit: Fit) -> View {
        let shape = self.size() * Vec2::new(1.0, self.pixel_aspect / PIXEL_ASPECT);
        let scales = room.as_vec2() / shape;
        let scaled = |scale: f32| {
            let size = (shape * scale).round().as_uvec2().clamp(UVec2::ONE, room);
            View { share: Vec2::ONE, size }
        };
        match fit {
            Fit::Contain => scaled(scales.min_element()),
            Fit::Cover => View { share: scales / scales.max_element(), size: room },
            Fit::Stretch => View { share: Vec2::ONE, size: room },
            Fit::Shrink if self.colors.is_empty() || self.size.cmpgt(room).any() => {
                scaled(scales.min_element().min(1.0))
            }
            Fit::Shrink | Fit::None => {
                let size = self.size.min(room);
                View { share: size.as_vec2() / self.size(), size }
            }
        }
    }

    fn resampled(&self, view: View, is_solid: bool) -> RgbaImage {
        let seen = view.source_size(self.size);
        let mut solid = is_solid.then(|| self.whole.clone());
        solid.iter_mut().flat_map(RgbaImage::pixels_mut).for_each(|pixel| pixel[3] = u8::MAX);
        let whole = solid.as_ref().unwrap_or(&self.whole);
        let detail = self.middle.as_ref().unwrap_or(whole);
        if seen == view.size && seen.cmple(size_of(detail)).all() {
            middle(detail, seen)
        } else if !self.colors.is_empty() && self.middle.is_none() && seen.cmple(view.size).all() {
            view.nearest(whole)
        } else {
            view.smooth(whole)
        }
    }
}

impl Painting {
    /// Each cycling index gets a slot of its own, and the rest share what is left. `None` if there
    /// isn't room for that.
    fn artwork(&self, view: View, shades: Shades) -> Option<Artwork> {
        let indices = view.nearest(&self.indices);
        let mut is_used = [false; 256];
        indices.iter().for_each(|&index| is_used[usize::from(index)] = true);
        let used = (0..=255).filter(|&i| is_used[usize::from(i)] && Some(i) != self.transparent);
        let (moving, fixed): (Vec<u8>, Vec<u8>) =
            used.partition(|&index| self.cycles.iter().any(|cycle| cycle.covers(index)));
        let needs_all = || self.transparent.is_none() && moving.len() + fixed.len() == 256;
        let (first, slots) = usable(shades, needs_all);
        let spare = slots.checked_sub(moving.len()).filter(|&n| n > 0 || fixed.is_empty())?;

        let mut reduction = Reduction::default();
        reduction.fit(&fixed.iter().map(|&index| self.palette[index]).collect::<Vec<_>>(), spare);
        let mut colors = reduction.colors().to_vec();
        let mut slot_of = [0; 256];
        for (&index, &place) in fixed.iter().zip(reduction.slots()) {
            slot_of[usize::from(index)] = first + place;
        }
        for &index in &moving {
            slot_of[usize::from(index)] = first + colors.len() as u8;
            colors.push(self.palette[index]);
        }
        let slots = moving.iter().map(|&index| (slot_of[usize::from(index)], index)).collect();
        let pixels = indices.iter().map(|&index| slot_of[usize::from(index)]).collect();
        let cycling = Cycling { palette: self.palette.clone(), cycles: self.cycles.clone(), slots };
        let sprite = Sprite::from_pixels(view.size.x as usize, pixels);
        Some(Artwork { sprite, first, colors, cycling: Some(cycling.into()) })
    }
}

fn has_holes(image: &RgbaImage) -> bool {
    image.as_chunks().0.iter().any(|pixel| visible(pixel).is_none())
}

/// The first slot that a picture may use, and how many.
fn usable(shades: Shades, needs_all: impl FnOnce() -> bool) -> (u8, usize) {
    if shades.first() == 0 && shades.count() > 1 && !needs_all() {
        (1, shades.count() - 1)
    } else {
        (shades.first(), shades.count())
    }
}
