//! An animation. It is kept packed, as its file has it, and is unpacked only at the size and in
//! the colours that an effect asks for, so its frames are never all in memory at full size.

use std::sync::Arc;

use image::RgbaImage;
use mode13h_core::draw::Sprite;
use mode13h_core::vga::{Color, Shades};

use super::bitmap::Pixels;
use super::color_set::ColorSet;
use super::decoded::OPAQUE_ENOUGH;
use super::dropout::keep_hairlines;
use super::fitted::FittedPicture;
use super::frames::Frames;
use super::quantize::quantize_within;
use super::resample::{Crop, Region, size_of};
use super::retouch::Retouch;
use super::timing::Timing;
use crate::File;

/// An animation is read until it reaches either of these.
const MAX_FRAMES: usize = 2000;
const MAX_PIXELS_READ: usize = 256_000_000;
/// Its fitted frames hold this many pixels at most, which is 500 full screens.
const MAX_PIXELS_KEPT: usize = 32_000_000;

#[derive(Clone, Debug)]
pub struct Animation {
    bytes: Arc<[u8]>,
    retouch: Retouch,
    pub timing: Timing,
    /// These are the colours of all its frames, or none if there are more than 256.
    colors: Vec<Color>,
    /// Whatever shows in any frame lies in here.
    pub mark: Option<Region>,
    is_trimmed: bool,
}

impl Animation {
    /// Plays the file through once, to measure it. There is no animation unless two frames can be read.
    pub fn read(file: &File, retouch: Retouch) -> Option<Self> {
        let frames = Frames::of(file.bytes())?;
        let (mut timing, mut color_set, mut mark) =
            (Timing::new(frames.plays), ColorSet::new(), None);
        for (count, frame) in frames.enumerate() {
            let mut frame = match frame {
                Ok(frame) => frame,
                Err(error) => {
                    file.warn(format!(
                        "it stops at frame {}, which can't be read: {error}",
                        count + 1
                    ));
                    break;
                }
            };
            if count == MAX_FRAMES || count >= MAX_PIXELS_READ / (frame.image.len() / 4).max(1) {
                file.warn(format!(
                    "only its first {count} frames play; the limits are {MAX_FRAMES} frames and \
                     256 million pixels in all"
                ));
                break;
            }
            retouch.apply(&mut frame.image);
            timing.add_frame(frame.delay);
            color_set.add(&frame.image);
            let here = Region::around(&frame.image, OPAQUE_ENOUGH);
            mark = [mark, here].into_iter().flatten().reduce(Region::union);
        }
        (timing.frames() > 1).then(|| {
            let (bytes, colors) = (file.bytes().into(), color_set.few().unwrap_or_default());
            Self { bytes, retouch, timing, colors, mark, is_trimmed: false }
        })
    }

    /// The animation of its [`mark`](Self::mark) alone.
    pub fn trimmed(&self) -> Self {
        Self { is_trimmed: true, ..self.clone() }
    }

    pub fn is_pixel_art(&self) -> bool {
        !self.colors.is_empty()
    }

    /// The frames are stacked into one tall image and quantised together, so they share a palette.
    pub fn fitted(&self, view: Crop, shades: Shades) -> Option<FittedPicture> {
        let (width, area) = (view.size.x as usize, view.size.element_product() as usize);
        let step = self.timing.frames().div_ceil(MAX_PIXELS_KEPT / area);
        let timing = self.timing.thinned(step);
        let mut stack = Vec::with_capacity(timing.frames() * area * 4);
        for frame in Frames::of(&self.bytes)?.step_by(step).take(timing.frames()) {
            let mut image = frame.ok()?.image;
            self.retouch.apply(&mut image);
            if let Some(mark) = self.mark.filter(|_| self.is_trimmed) {
                image = mark.cut_from(&image);
            }
            let seen = view.source_size(size_of(&image));
            let fitted = if seen.cmpgt(view.size).any() {
                let mut small = view.averaged(&image);
                keep_hairlines(&mut small);
                small
            } else {
                Pixels::new(image).resampled(view, self.is_pixel_art())
            };
            stack.extend(fitted.into_raw());
        }
        let stack = RgbaImage::from_raw(view.size.x, view.size.y * timing.frames() as u32, stack)?;
        let mut art = quantize_within(&stack, &self.colors, shades);
        let indices = art.frames[0].pixels_mut();
        hold_still(stack.as_chunks().0, indices, area);
        let frames = indices.chunks(area).map(|frame| Sprite::from_pixels(width, frame.to_vec()));
        Some(FittedPicture { frames: frames.collect(), timing, ..art })
    }
}

/// Dithering falls differently in every frame, which would make still areas crawl. So a pixel
/// that hasn't changed keeps the index that it had a frame ago.
fn hold_still(pixels: &[[u8; 4]], indices: &mut [u8], area: usize) {
    for at in area..pixels.len() {
        if pixels[at] == pixels[at - area] {
            indices[at] = indices[at - area];
        }
    }
}
