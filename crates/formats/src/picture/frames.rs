//! The frames of an animated GIF, PNG or WebP, decoded one at a time.

use std::io::Cursor;
use std::time::Duration;

use anyhow::Result;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, Limits, RgbaImage};

use super::common::{self, Corrections};
use super::container::gif_frames;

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
