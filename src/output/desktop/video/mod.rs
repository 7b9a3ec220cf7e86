//! MP4 and WebM files, made by the user's ffmpeg from raw frames on a pipe.

mod encoder;
mod ffmpeg;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use encoder::Encoding;
use ffmpeg::{Ffmpeg, file, words};
use glam::UVec2;

use super::whole_file::{Draft, cant_write};
use super::{Recorder, Wav};
use crate::output::{Canvas, Surround, TrueColor};
use crate::vga::Screen;

/// ffmpeg's names for `0x00RRGGBB` and `0xAARRGGBB`, each with what it is to be turned into.
const OPAQUE: [&str; 2] = [if cfg!(target_endian = "little") { "bgr0" } else { "0rgb" }, "yuv420p"];
const SEE_THROUGH: [&str; 2] =
    [if cfg!(target_endian = "little") { "bgra" } else { "argb" }, "yuva420p"];

/// Left alone, ffmpeg converts by BT.601 and doesn't say so, and players then assume BT.709.
/// Older versions take the tags from the options, and newer ones from the filter.
const COLORS: &str = "\
    -vf scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format=PLANES,setsar=1,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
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
    /// This is dropped before the draft, so that it has stopped writing by the time that is deleted.
    ffmpeg: Ffmpeg,
    draft: Draft,
    _sound: Option<Wav>,
}

impl Video {
    pub fn start(
        path: &Path,
        canvas: Canvas,
        fps: u32,
        Encoding { quality, options }: Encoding,
        sound: Option<Wav>,
    ) -> Result<Self> {
        let draft = Draft::of(path).with_context(|| cant_write(path))?;
        let UVec2 { x, y } = canvas.size;
        let [pixels, planes] =
            if canvas.surround == Surround::Clear { SEE_THROUGH } else { OPAQUE };
        let frames = format!("-f rawvideo -pix_fmt {pixels} -s {x}x{y} -framerate {fps} -i -");
        let mut inputs: Vec<_> = words(&frames).collect();
        if let Some(sound) = &sound {
            inputs.extend(words("-f wav -i").chain([file(sound.draft_path())]));
        }
        let colors = COLORS.replace("PLANES", planes);
        let output = words(&colors).chain(words(&options)).chain([file(draft.path())]);
        let ffmpeg =
            Ffmpeg::start(inputs.into_iter().chain(output)).with_context(|| cant_write(path))?;
        Ok(Self {
            path: path.into(),
            look: TrueColor::new(canvas, quality == Quality::Full { crt: true }),
            ffmpeg,
            draft,
            _sound: sound,
        })
    }
}

impl Recorder for Video {
    fn record(&mut self, screen: &Screen) -> Result<()> {
        let pixels = bytemuck::cast_slice(self.look.show(screen));
        self.ffmpeg.feed(pixels).with_context(|| cant_write(&self.path))
    }

    fn finish(mut self: Box<Self>) -> Result<u64> {
        self.ffmpeg.finish().with_context(|| cant_write(&self.path))?;
        let is_empty = self.draft.file().metadata()?.len() == 0;
        ensure!(!is_empty, "{}: ffmpeg wrote nothing", cant_write(&self.path));
        self.draft.publish().with_context(|| cant_write(&self.path))
    }
}
