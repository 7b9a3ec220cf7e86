//! Finds out which encoders the user's ffmpeg has.
//!
//! Each is tried on a moment of nothing. ffmpeg's own list won't do, since it includes those for
//! hardware and libraries that the machine lacks.

use anyhow::{Result, anyhow};
use glam::UVec2;

use super::ffmpeg::{Ffmpeg, words};
use super::{Container, Quality};

const TRIAL_FRAME: &str = "-f rawvideo -pix_fmt yuv420p -s 320x240 -i -";
const TRIAL_SOUND: &str = "-f s16le -ar 48000 -ac 2 -i -";
/// One such frame, or 0.6 seconds of such sound.
const TRIAL_BYTES: usize = 320 * 240 * 3 / 2;

/// What builds without libx264 have: Cisco's, Apple's, Microsoft's, and those of graphics cards.
const OTHER_H264: [&str; 6] = [
    "libopenh264",
    "h264_videotoolbox -allow_sw 1",
    "h264_mf",
    "h264_nvenc",
    "h264_amf",
    "h264_qsv",
];
/// Those have no setting for quality in common, so they are given plenty of bits.
const BITS_PER_PIXEL: f64 = 0.3;

/// A kind of video that this machine's ffmpeg is known to be able to make.
pub struct Encoding {
    pub(super) quality: Quality,
    /// ffmpeg's options for the container, the picture and any sound.
    pub(super) options: String,
}

impl Encoding {
    pub fn choose(
        container: Container,
        quality: Quality,
        size: UVec2,
        fps: u32,
        has_sound: bool,
    ) -> Result<Self> {
        let is_draft = quality == Quality::Draft;
        let bit_rate = (size.as_dvec2().element_product() * f64::from(fps) * BITS_PER_PIXEL)
            .clamp(500e3, 100e6) as u32;
        let (format, pictures, sounds) = match container {
            Container::Mp4 => ("mp4 -movflags +faststart", h264(is_draft, bit_rate), aac(is_draft)),
            Container::WebM => ("webm", vp9(is_draft), opus(is_draft)),
        };
        let mut options = format!("-f {format} {}", pictures.first_that_works()?);
        if has_sound {
            options += &format!(" {}", sounds.first_that_works()?);
        }
        Ok(Self { quality, options })
    }
}

struct Candidates {
    /// The input to try them on.
    trial: &'static str,
    /// The options for each, the best first.
    encoders: Vec<String>,
    /// What to say if none works.
    cure: &'static str,
}

impl Candidates {
    fn first_that_works(self) -> Result<String> {
        let mut complaint = None;
        for encoder in self.encoders {
            let mut ffmpeg = Ffmpeg::start(words(&format!("{} {encoder} -f null -", self.trial)))?;
            match ffmpeg.feed(&vec![0; TRIAL_BYTES]).and_then(|()| ffmpeg.finish()) {
                Ok(()) => return Ok(encoder),
                Err(error) => _ = complaint.get_or_insert(error.to_string()),
            }
        }
        Err(anyhow!("{}\n{}", complaint.unwrap_or_default(), self.cure))
    }
}

fn h264(is_draft: bool, bit_rate: u32) -> Candidates {
    let effort = if is_draft { "ultrafast -crf 26" } else { "veryfast -crf 16" };
    let mut encoders = vec![format!("-c:v libx264 -preset {effort}")];
    encoders.extend(OTHER_H264.map(|encoder| format!("-c:v {encoder} -b:v {bit_rate}")));
    let cure = "no H.264 encoder works; install an ffmpeg with libx264, or write a .webm or a .gif";
    Candidates { trial: TRIAL_FRAME, encoders, cure }
}

fn vp9(is_draft: bool) -> Candidates {
    let effort = if is_draft { "-crf 34 -cpu-used 8" } else { "-crf 22 -cpu-used 6" };
    let encoders = vec![format!("-c:v libvpx-vp9 -b:v 0 -deadline realtime -row-mt 1 {effort}")];
    let cure = "no VP9 encoder works; install an ffmpeg with libvpx, or write an .mp4 or a .gif";
    Candidates { trial: TRIAL_FRAME, encoders, cure }
}

fn aac(is_draft: bool) -> Candidates {
    let effort = if is_draft { "-aac_coder fast -b:a 128k" } else { "-b:a 192k" };
    let cure = "no AAC encoder works; write a .webm, or add --mute";
    Candidates { trial: TRIAL_SOUND, encoders: vec![format!("-c:a aac {effort}")], cure }
}

fn opus(is_draft: bool) -> Candidates {
    let effort = if is_draft { "-compression_level 0 -b:a 96k" } else { "-b:a 160k" };
    let encoders = vec![format!("-c:a libopus {effort}"), "-c:a libvorbis -q:a 6".into()];
    let cure = "no Opus or Vorbis encoder works; write an .mp4, or add --mute";
    Candidates { trial: TRIAL_SOUND, encoders, cure }
}
