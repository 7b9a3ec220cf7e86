//! What is made to be sent: the frames and sound of a video, a GIF, and the files that go with a reel.

use std::path::PathBuf;

use anyhow::Context;
use glam::uvec2;
use mode13h_core::math::Time;
use mode13h_engine::output::{Canvas, Delays, GifStream, Sizing, TrueColor};
use mode13h_engine::player::embed::Parcel;
use mode13h_engine::player::{Export, Frames, Plan, SessionCore};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::session::{WebFile, WebFiles};

/// The first so many seconds of a show, with the frames and the sound of the desktop's exports.
/// The page takes it a frame at a time, so that it can show progress and stop.
#[wasm_bindgen]
pub struct WebExporter {
    frames: Frames,
    sizing: Sizing,
    export: Export,
    video: Option<TrueColor>,
    gif: Option<GifStream<Vec<u8>>>,
}

#[wasm_bindgen]
impl WebExporter {
    /// Any mistake in the show is found now. `repeats` is for a GIF.
    #[wasm_bindgen(constructor)]
    pub fn new(
        reel: &str,
        files: &WebFiles,
        seconds: f64,
        fps: u32,
        repeats: bool,
    ) -> Result<Self> {
        let show = files.show().with_reel(reel)?;
        let session = SessionCore::new(Plan { is_live: false, ..show.plan()? })?;
        let export =
            Export { start: Time::ZERO, duration: seconds, speed: 1.0, fps, looped: false };
        let sizing = Sizing { view: session.reel().view(), ..Sizing::default() };
        Ok(Self {
            frames: Frames::new(export, session, repeats)?,
            sizing,
            export,
            video: None,
            gif: None,
        })
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.export.frames() as u32
    }

    /// All of its sound, left and right interleaved. Without a tune, there is none.
    pub fn sound(&mut self) -> Result<Vec<i16>> {
        let (soundtrack, mut samples) = (self.frames.session().reel().soundtrack(), Vec::new());
        if soundtrack.tune().is_some() {
            self.export.excerpt().play(soundtrack, |block| {
                samples.extend_from_slice(block);
                Ok(())
            })?;
        }
        Ok(samples.into_flattened())
    }

    /// The next frame, which fills this size, as bytes of blue, green, red and nothing.
    pub fn picture(&mut self, width: u32, height: u32) -> Result<Vec<u8>> {
        let size = uvec2(width, height);
        let canvas = Canvas { picture: size, ..self.sizing.fit(size) };
        let screen = self.frames.next_frame()?;
        let video = self.video.get_or_insert_with(|| TrueColor::new(canvas, false));
        Ok(bytemuck::cast_slice(video.show(screen)).to_vec())
    }

    /// Adds the next frame to its GIF.
    #[wasm_bindgen(js_name = addToGif)]
    pub fn add_to_gif(&mut self, scale: u32) -> Result<()> {
        let canvas = self.sizing.canvas(scale);
        let delays = Delays::new(self.export.frames(), self.export.duration);
        let screen = self.frames.next_frame()?;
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
