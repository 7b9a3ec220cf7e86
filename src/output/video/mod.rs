//! MP4 and WebM files, made by the user's ffmpeg from raw frames on a pipe.

mod encoder;
mod ffmpeg;
mod planes;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
pub use encoder::Encoding;
use ffmpeg::{Ffmpeg, file, words};
use glam::UVec2;
use mode13h_core::vga::Screen;
use mode13h_engine::output::{Canvas, SOFTWARE, Surround, TrueColor};
use planes::Planes;

use super::atomic_file::{AtomicFile, Target, cant_write};
use super::{Recorder, Wav};

/// Left alone, ffmpeg doesn't say what the numbers mean, and players have to guess. Older versions
/// take the tags from the options, and newer ones from the filter.
const COLORS: &str = "\
    -vf setsar=1,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    WebM,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Full {
        crt: bool,
    },
    /// It is quick to make, and rough.
    Draft,
}

impl Container {
    /// The nearest size that it can hold. The H.264 that every player knows has even sides.
    pub fn size_for(self, wanted: UVec2) -> UVec2 {
        match self {
            Self::Mp4 => wanted + wanted % 2,
            Self::WebM => wanted,
        }
    }
}

pub struct Video {
    path: PathBuf,
    look: TrueColor,
    planes: Planes,
    /// This is dropped before the draft, so that it has stopped writing by the time that is deleted.
    ffmpeg: Ffmpeg,
    draft: AtomicFile,
    _sound: Option<Wav>,
}

impl Video {
    pub fn start(
        target: &Target,
        canvas: Canvas,
        fps: u32,
        Encoding { quality, options }: Encoding,
        sound: Option<Wav>,
    ) -> Result<Self> {
        let path = &target.path;
        let draft = AtomicFile::of(target).with_context(|| cant_write(path))?;
        let UVec2 { x, y } = canvas.size;
        let has_alpha = canvas.surround == Surround::Clear;
        let layout = if has_alpha { "yuva420p" } else { "yuv420p" };
        let frames = format!("-f rawvideo -pix_fmt {layout} -s {x}x{y} -framerate {fps} -i -");
        let mut inputs: Vec<_> = words(&frames).collect();
        if let Some(sound) = &sound {
            inputs.extend(words("-f wav -i").chain([file(sound.draft_path())]));
        }
        let options = format!("{options} -metadata encoding_tool={SOFTWARE}");
        let output = words(COLORS).chain(words(&options)).chain([file(draft.path())]);
        let ffmpeg =
            Ffmpeg::start(inputs.into_iter().chain(output)).with_context(|| cant_write(path))?;
        Ok(Self {
            path: path.into(),
            look: TrueColor::new(canvas, quality == Quality::Full { crt: true }),
            planes: Planes::new(canvas.size, has_alpha),
            ffmpeg,
            draft,
            _sound: sound,
        })
    }
}

impl Recorder for Video {
    fn record(&mut self, screen: &Screen) -> Result<()> {
        let frame = self.planes.of(self.look.show(screen));
        self.ffmpeg.feed(frame).with_context(|| cant_write(&self.path))
    }

    fn finish(mut self: Box<Self>) -> Result<u64> {
        self.ffmpeg.finish().with_context(|| cant_write(&self.path))?;
        let is_empty = self.draft.file().metadata()?.len() == 0;
        ensure!(!is_empty, "{}: ffmpeg wrote nothing", cant_write(&self.path));
        self.draft.publish().with_context(|| cant_write(&self.path))
    }
}
