//! Tells the formats of music apart.

use anyhow::{Context, Result, ensure};

use crate::format::Format;
use crate::{File, FileKind, unread};

/// A format of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TuneFormat {
    /// ProTracker and its kin.
    Mod,
    /// Scream Tracker 3.
    S3m,
    /// FastTracker 2.
    Xm,
    /// Impulse Tracker.
    It,
    /// MPEG audio.
    Mp3,
    /// WAV, with RF64 and Wave64.
    Wav,
    /// FLAC.
    Flac,
    /// Vorbis or FLAC in Ogg.
    Ogg,
    /// The sound of an MP4.
    M4a,
    /// AAC with no container.
    Aac,
    /// AIFF or AIFC.
    Aiff,
    /// A recording that was stripped for sending.
    Stripped,
}

impl TuneFormat {
    /// The signature of a stripped recording.
    pub const STRIPPED: &[u8] = b"mode13h sound\0";

    /// The format of a file that is meant to be music.
    pub fn of(file: &File) -> Result<Self> {
        if let Some(Format::Music(format)) =
            Format::of_kind_by_signature(FileKind::Music, file.bytes())
        {
            return Ok(format);
        }
        // A video is no tune, but its sound will do for one.
        if unread::is_iso_media(file) {
            return Ok(Self::M4a);
        }
        unread::refuse(file)?;
        file.parse(|bytes| {
            ensure!(!bytes.is_empty(), "it is empty");
            Self::by_name(file).or_else(|| Self::by_looks(bytes)).context(
                "it isn't music that can be read: MOD, S3M, XM, IT, MP3, WAV, FLAC, Ogg or M4A",
            )
        })
    }

    /// What messages call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mod => "MOD",
            Self::S3m => "S3M",
            Self::Xm => "XM",
            Self::It => "IT",
            Self::Mp3 => "MP3",
            Self::Wav => "WAV",
            Self::Flac => "FLAC",
            Self::Ogg => "Ogg",
            Self::M4a => "M4A",
            Self::Aac => "AAC",
            Self::Aiff => "AIFF",
            Self::Stripped => "recording",
        }
    }

    /// Whether it is a tracker's module, as opposed to a recording.
    pub fn is_module(self) -> bool {
        matches!(self, Self::Mod | Self::S3m | Self::Xm | Self::It)
    }

    /// The format that the file's name gives.
    pub fn by_name(file: &File) -> Option<Self> {
        Some(match Format::by_extension(file) {
            Some(Format::Music(format)) => format,
            // On the Amiga the type comes first, as in `mod.intro`.
            _ if file.path().file_stem()?.eq_ignore_ascii_case("mod") => {
                Self::by_looks(file.bytes()).filter(|&format| format == Self::Mod)?
            }
            _ => return None,
        })
    }

    /// Marks that another kind of file could have by chance.
    pub(crate) fn by_looks(bytes: &[u8]) -> Option<Self> {
        match (bytes, bytes.get(1080..1084).unwrap_or_default()) {
            (_, b"M.K." | b"M!K!" | b"FLT4" | b"FLT8") => Some(Self::Mod),
            (_, [b'1'..=b'9', b'C', b'H', b'N'] | [b'1'..=b'3', b'0'..=b'9', b'C', b'H']) => {
                Some(Self::Mod)
            }
            ([b'I', b'D', b'3', 2..=4, ..] | [0xFF, 0xFA | 0xFB | 0xF2 | 0xF3, ..], _) => {
                Some(Self::Mp3)
            }
            _ => None,
        }
    }
}
