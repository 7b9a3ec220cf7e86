//! What is made to be sent: the frames and sound of a video, a GIF, and the files that go with a reel.

use std::path::PathBuf;

use anyhow::Context;
use glam::uvec2;
use mode13h_core::math::Time;
use mode13h_engine::output::{Canvas, Delays, GifStream, Sizing, TrueColor};
use mode13h_engine::player::embed::Parcel;
use mode13h_engine::player::{Export, Plan, SessionCore};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::session::{WebFile, WebFiles};

/// The first so many seconds of a show, with the frames and the sound of the desktop's exports.
/// The page takes it a frame at a time, so that it can show progress and stop.
#[wasm_bindgen]
pub struct WebExporter {
    session: SessionCore,
    export: Export,
    video: Option<TrueColor>,
    gif: Option<GifStream<Vec<u8>>>,
}

#[wasm_bindgen]
impl WebExporter {
    /// Any mistake in the show is found now.
    #[wasm_bindgen(constructor)]
    pub fn new(reel: &str, files: &WebFiles, seconds: f64, fps: u32) -> Result<Self> {
        let show = files.show().with_reel(reel)?;
        let session = SessionCore::new(Plan { is_live: false, ..show.plan()? })?;
        let export =
            Export { start: Time::ZERO, duration: seconds, speed: 1.0, fps, looped: false };
        Ok(Self { session, export, video: None, gif: None })
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.export.frames() as u32
    }

    /// All of its sound, left and right interleaved. Without a tune, there is none.
    pub fn sound(&self) -> Result<Vec<i16>> {
        let (soundtrack, mut samples) = (self.session.reel().soundtrack(), Vec::new());
        if soundtrack.tune().is_some() {
            self.export.excerpt().play(soundtrack, |block| {
                samples.extend_from_slice(block);
                Ok(())
            })?;
        }
        Ok(samples.into_flattened())
    }

    /// A frame that fills this size, as bytes of blue, green, red and nothing.
    pub fn picture(&mut self, frame: u32, width: u32, height: u32) -> Result<Vec<u8>> {
        let size = uvec2(width, height);
        let canvas = Canvas { picture: size, ..self.sizing().fit(size) };
        let (time, elapsed) = (self.export.time_of(frame.into()), self.export.frame_length());
        let screen = &self.session.render_next(time, elapsed)?.screen;
        let video = self.video.get_or_insert_with(|| TrueColor::new(canvas, false));
        Ok(bytemuck::cast_slice(video.show(screen)).to_vec())
    }

    /// Adds a frame to its GIF.
    #[wasm_bindgen(js_name = addToGif)]
    pub fn add_to_gif(&mut self, frame: u32, scale: u32) -> Result<()> {
        let canvas = self.sizing().canvas(scale);
        let delays = Delays::new(self.export.frames(), self.export.duration);
        let (time, elapsed) = (self.export.time_of(frame.into()), self.export.frame_length());
        let screen = &self.session.render_next(time, elapsed)?.screen;
        match &mut self.gif {
            Some(gif) => gif.add(screen)?,
            None => self.gif = Some(GifStream::begin(Vec::new(), canvas, delays, screen)?),
        }
        Ok(())
    }

    /// The bytes of that GIF.
    #[wasm_bindgen(js_name = endGif)]
    pub fn end_gif(&mut self) -> Result<Vec<u8>> {
        Ok(self.gif.take().context("there are no frames")?.end()?)
    }

    fn sizing(&self) -> Sizing {
        Sizing { view: self.session.reel().view(), ..Sizing::default() }
    }
}

/// The names of the files that a reel plays.
#[wasm_bindgen(js_name = filesUsed)]
pub fn files_used(reel: &str, files: &WebFiles) -> Result<Vec<String>> {
    let used = files.show().with_reel(reel)?.files_used()?;
    Ok(used.iter().map(|path| path.to_string_lossy().into()).collect())
}

/// A reel and its files, with only what is seen and heard.
#[wasm_bindgen(getter_with_clone)]
pub struct WebParcel {
    pub reel: String,
    pub files: Vec<WebFile>,
}

#[wasm_bindgen]
pub fn parcel(reel: &str, files: &WebFiles) -> Result<WebParcel> {
    let Parcel { reel, files } = files.show().with_reel(reel)?.parcel()?;
    let file = |(name, bytes): (PathBuf, _)| WebFile::new(name.to_string_lossy().into(), bytes);
    Ok(WebParcel { reel, files: files.into_iter().map(file).collect() })
}
