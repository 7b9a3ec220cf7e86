//! Tells the formats of music apart.

use anyhow::{Context, Result, ensure};

use super::{File, unread};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TuneFormat {
    Mod,
    S3m,
    Xm,
    It,
    Mp3,
    Wav,
    Flac,
    Ogg,
    M4a,
    Aac,
    Aiff,
    /// A recording that was stripped for sending.
    Stripped,
}

impl TuneFormat {
    /// The signature of a stripped recording.
    pub const STRIPPED: &[u8] = b"mode13h sound\0";

    /// The format of a file that is meant to be music.
    pub fn of(file: &File) -> Result<Self> {
        // A video is no tune, but its sound will do for one.
        let video = || unread::is_film(file).then_some(Self::M4a);
        if let Some(format) = Self::by_signature(file.bytes()).or_else(video) {
            return Ok(format);
        }
        unread::refuse(file)?;
        file.parse(|bytes| {
            ensure!(!bytes.is_empty(), "it is empty");
            Self::by_name(file).or_else(|| Self::by_looks(bytes)).context(
                "it isn't music that can be read: MOD, S3M, XM, IT, MP3, WAV, FLAC, Ogg or M4A",
            )
        })
    }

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

    pub fn is_module(self) -> bool {
        matches!(self, Self::Mod | Self::S3m | Self::Xm | Self::It)
    }

    pub fn by_signature(bytes: &[u8]) -> Option<Self> {
        let has = |offset, mark: &[u8]| bytes.get(offset..offset + mark.len()) == Some(mark);
        let is_riff = [b"RIFF", b"RIFX", b"RF64", b"BW64"].iter().any(|mark| has(0, *mark));
        let marks = [
            (Self::Stripped, has(0, Self::STRIPPED)),
            (Self::Xm, has(0, b"Extended Module:")),
            (Self::It, has(0, b"IMPM")),
            (Self::Flac, has(0, b"fLaC")),
            (Self::Wav, is_riff && has(8, b"WAVE") || has(0, b"riff") && has(24, b"wave")),
            (Self::Ogg, has(0, b"OggS") && (has(28, b"\x01vorbis") || has(28, b"\x7FFLAC"))),
            (Self::M4a, has(4, b"ftypM4A ") || has(4, b"ftypM4B ")),
            (Self::Aiff, has(0, b"FORM") && (has(8, b"AIFF") || has(8, b"AIFC"))),
            (Self::S3m, has(44, b"SCRM") && has(29, &[16])),
        ];
        marks.into_iter().find_map(|(format, is_marked)| is_marked.then_some(format))
    }

    pub fn by_name(file: &File) -> Option<Self> {
        Some(match file.extension().as_str() {
            "mod" => Self::Mod,
            "s3m" => Self::S3m,
            "xm" => Self::Xm,
            "it" => Self::It,
            "mp3" => Self::Mp3,
            "wav" => Self::Wav,
            "flac" => Self::Flac,
            "ogg" | "oga" => Self::Ogg,
            "m4a" | "m4b" => Self::M4a,
            "aac" => Self::Aac,
            "aif" | "aiff" | "aifc" => Self::Aiff,
            // On the Amiga the type comes first, as in `mod.intro`.
            _ if file.path().file_stem()?.eq_ignore_ascii_case("mod") => {
                Self::by_looks(file.bytes()).filter(|&format| format == Self::Mod)?
            }
            _ => return None,
        })
    }

    /// Marks that another kind of file could have by chance.
    pub fn by_looks(bytes: &[u8]) -> Option<Self> {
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
