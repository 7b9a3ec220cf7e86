//! An export that the page takes a frame at a time, so that it can show progress and stop.

use anyhow::{Context, Result};
use glam::UVec2;
use mode13h_audio::Sample;
use mode13h_core::math::Time;

use crate::output::{Canvas, Delays, GifStream, Sizing, TrueColor};
use crate::player::embed::Show;
use crate::player::{Export, Plan, SessionCore};

/// The first so many seconds of a show, with the frames and the sound of the desktop's exports.
pub struct Exporter {
    session: SessionCore,
    export: Export,
    video: Option<TrueColor>,
    gif: Option<GifStream<Vec<u8>>>,
}

impl Exporter {
    /// Any mistake in the show is found now.
    pub fn new(show: &Show, seconds: f64, fps: u32) -> Result<Self> {
        let session = SessionCore::new(Plan { is_live: false, ..show.plan()? })?;
        let export =
            Export { start: Time::ZERO, duration: seconds, speed: 1.0, fps, looped: false };
        Ok(Self { session, export, video: None, gif: None })
    }

    /// How many frames it has.
    pub fn frames(&self) -> u64 {
        self.export.frames()
    }

    /// All of its sound. Without a tune, there is none.
    pub fn sound(&self) -> Result<Vec<Sample>> {
        let (soundtrack, mut samples) = (self.session.reel().soundtrack(), Vec::new());
        if soundtrack.tune().is_some() {
            self.export.excerpt().play(soundtrack, |block| {
                samples.extend_from_slice(block);
                Ok(())
            })?;
        }
        Ok(samples)
    }

    /// A frame that fills `size`, as bytes of blue, green, red and nothing.
    pub fn picture(&mut self, frame: u64, size: UVec2) -> Result<&[u8]> {
        let canvas = Canvas { picture: size, ..self.sizing().fit(size) };
        let (time, elapsed) = (self.export.time_of(frame), self.export.frame_length());
        let screen = &self.session.render_next(time, elapsed)?.screen;
        let video = self.video.get_or_insert_with(|| TrueColor::new(canvas, false));
        Ok(bytemuck::cast_slice(video.show(screen)))
    }

    /// Adds a frame to its GIF.
    pub fn add_to_gif(&mut self, frame: u64, scale: u32) -> Result<()> {
        let canvas = self.sizing().canvas(scale);
        let delays = Delays::new(self.frames(), self.export.duration);
        let (time, elapsed) = (self.export.time_of(frame), self.export.frame_length());
        let screen = &self.session.render_next(time, elapsed)?.screen;
        match &mut self.gif {
            Some(gif) => gif.add(screen)?,
            None => self.gif = Some(GifStream::begin(Vec::new(), canvas, delays, screen)?),
        }
        Ok(())
    }

    /// The bytes of that GIF.
    pub fn end_gif(&mut self) -> Result<Vec<u8>> {
        self.gif.take().context("there are no frames")?.end()
    }

    fn sizing(&self) -> Sizing {
        Sizing { view: self.session.reel().view(), ..Sizing::default() }
    }
}
