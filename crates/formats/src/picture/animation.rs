//! An animation. It is kept packed, as its file has it, and is unpacked only at the size and in
//! the colours that an effect asks for, so its frames are never all in memory at full size.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, Limits, RgbaImage};
use mode13h_core::draw::Sprite;
use mode13h_core::vga::{Color, Shades};

use super::bitmap::Pixels;
use super::common::{self, Corrections, gif_frames};
use super::decoded::OPAQUE_ENOUGH;
use super::fitting::FittedPicture;
use super::quantize::{ColorSet, quantize_within};
use super::resample::{Crop, Region, keep_hairlines, size_of};
use super::retouch::Retouch;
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

/// One frame, already laid over those before it.
pub struct Frame {
    pub image: RgbaImage,
    pub delay: Duration,
}

pub struct Frames<'a> {
    /// How often the animation plays, unless that is for ever.
    pub plays: Option<u32>,
    frames: image::Frames<'a>,
    corrections: Corrections,
}

impl<'a> Frames<'a> {
    /// There are none if the file's header rules out an animation. The caller has checked its size.
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        match common::format(bytes)? {
            ImageFormat::Gif if matches!(gif_frames(bytes, 2), Ok(2)) => {
                let mut decoder = GifDecoder::new(Cursor::new(bytes)).ok()?;
                // A frame may claim to be larger than the picture.
                decoder.set_limits(Limits::default()).ok()?;
                let frames = Self::new(Corrections::of(bytes, &mut decoder), decoder);
                // A GIF counts its repeats, and the others count their plays.
                Some(Self { plays: frames.plays.map(|repeats| repeats + 1), ..frames })
            }
            ImageFormat::Png => {
                let mut decoder = PngDecoder::new(Cursor::new(bytes)).ok()?;
                decoder.is_apng().ok()?.then_some(())?;
                Some(Self::new(Corrections::of(bytes, &mut decoder), decoder.apng().ok()?))
            }
            ImageFormat::WebP => {
                let mut decoder = WebPDecoder::new(Cursor::new(bytes)).ok()?;
                decoder
                    .has_animation()
                    .then(|| Self::new(Corrections::of(bytes, &mut decoder), decoder))
            }
            _ => None,
        }
    }

    fn new(corrections: Corrections, decoder: impl AnimationDecoder<'a>) -> Self {
        let plays = match decoder.loop_count() {
            LoopCount::Finite(plays) => Some(plays.get()),
            LoopCount::Infinite => None,
        };
        Self { plays, frames: decoder.into_frames(), corrections }
    }
}

impl Iterator for Frames<'_> {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Result<Frame>> {
        Some(self.frames.next()?.map_err(Into::into).map(|frame| Frame {
            delay: frame.delay().into(),
            image: self.corrections.apply(frame.into_buffer().into()),
        }))
    }
}

/// Browsers take a delay of this or less to mean the usual one, and files count on that.
const NO_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);

/// When each frame of an animation shows.
#[derive(Clone, Debug, Default)]
pub struct Timing {
    /// Each frame gives way to the next this many microseconds after the start.
    ends: Vec<u64>,
    /// After this many plays the last frame stays. With none, the animation loops for ever.
    plays: Option<u32>,
}

impl Timing {
    pub(crate) fn new(plays: Option<u32>) -> Self {
        Self { ends: Vec::new(), plays }
    }

    pub(crate) fn add_frame(&mut self, delay: Duration) {
        let delay = if delay <= NO_DELAY { USUAL_DELAY } else { delay };
        self.ends.push(self.microseconds() + delay.as_micros() as u64);
    }

    /// How many frames there are.
    pub fn frames(&self) -> usize {
        self.ends.len()
    }

    /// How long one play lasts.
    pub fn seconds(&self) -> f64 {
        self.microseconds() as f64 / 1e6
    }

    pub(crate) fn frame_at(&self, seconds: f64) -> usize {
        let (now, length) = ((seconds * 1e6).round() as u64, self.microseconds().max(1));
        let is_over = self.plays.is_some_and(|plays| now / length >= plays.into());
        let within = if is_over { length - 1 } else { now % length };
        self.ends.partition_point(|&end| end <= within)
    }

    /// The timing once each group of `step` frames has become one. A play lasts as long as before.
    pub(crate) fn thinned(&self, step: usize) -> Self {
        let ends = self.ends.chunks(step).filter_map(<[u64]>::last).copied().collect();
        Self { ends, plays: self.plays }
    }

    fn microseconds(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(plays: Option<u32>) -> Timing {
        let mut timing = Timing::new(plays);
        for delay in [0, 400, 500] {
            timing.add_frame(Duration::from_millis(delay));
        }
        timing
    }

    #[test]
    fn frames_come_in_turn_until_the_plays_run_out() {
        let times = [0.0, 0.099, 0.1, 0.5, 1.0, 2.0, 2_592_000.1];
        assert_eq!(times.map(|time| timing(None).frame_at(time)), [0, 0, 1, 2, 0, 0, 1]);
        assert_eq!(times.map(|time| timing(Some(2)).frame_at(time)), [0, 0, 1, 2, 0, 2, 2]);
        assert_eq!(times.map(|time| timing(None).thinned(2).frame_at(time)), [0, 0, 0, 1, 0, 0, 0]);
        assert_eq!(Timing::default().frame_at(5.0), 0);
    }
}
