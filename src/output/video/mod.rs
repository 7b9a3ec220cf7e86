//! MP4 and WebM files, made by the user's ffmpeg from raw frames on a pipe.

mod ffmpeg;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ffmpeg::Ffmpeg;
use glam::UVec2;

use super::true_color::TrueColor;
use super::whole_file::{Draft, cant_write};
use super::{Canvas, Recorder, Surround, Wav};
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

    fn options(self, quality: Quality) -> String {
        let is_draft = quality == Quality::Draft;
        match self {
            Self::Mp4 => {
                let effort = if is_draft { "ultrafast -crf 26" } else { "veryfast -crf 16" };
                format!("-f mp4 -movflags +faststart -c:v libx264 -preset {effort}")
            }
            Self::WebM => {
                let effort = if is_draft { "-crf 34 -cpu-used 8" } else { "-crf 22 -cpu-used 6" };
                format!("-f webm -c:v libvpx-vp9 -b:v 0 -deadline realtime -row-mt 1 {effort}")
            }
        }
    }

    fn sound_options(self, quality: Quality) -> &'static str {
        match (self, quality) {
            (Self::Mp4, Quality::Full { .. }) => "-c:a aac -b:a 192k",
            (Self::Mp4, Quality::Draft) => "-c:a aac -aac_coder fast -b:a 128k",
            (Self::WebM, Quality::Full { .. }) => "-c:a libopus -b:a 160k",
            (Self::WebM, Quality::Draft) => "-c:a libopus -compression_level 0 -b:a 96k",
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
        container: Container,
        canvas: Canvas,
        fps: u32,
        quality: Quality,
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
            inputs.extend(words(container.sound_options(quality)));
        }
        let (colors, options) = (COLORS.replace("PLANES", planes), container.options(quality));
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

/// Options of our own as separate arguments. Paths go through [`file`] instead.
fn words(options: &str) -> impl Iterator<Item = OsString> {
    options.split(' ').map(OsString::from)
}

/// A path that ffmpeg can't take for an option or a URL.
fn file(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}
