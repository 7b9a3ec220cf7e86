//! Tells the formats of music apart.

use super::File;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TuneFormat {
    Mod,
    S3m,
    Xm,
    It,
    Mp3,
    Wav,
    Flac,
}

impl TuneFormat {
    const ALL: [Self; 7] =
        [Self::Mod, Self::S3m, Self::Xm, Self::It, Self::Mp3, Self::Wav, Self::Flac];

    pub fn of(file: &File) -> Option<Self> {
        let bytes = file.bytes();
        Self::by_signature(bytes).or_else(|| Self::by_name(file)).or_else(|| Self::by_looks(bytes))
    }

    /// Also its extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mod => "MOD",
            Self::S3m => "S3M",
            Self::Xm => "XM",
            Self::It => "IT",
            Self::Mp3 => "MP3",
            Self::Wav => "WAV",
            Self::Flac => "FLAC",
        }
    }

    pub fn by_signature(bytes: &[u8]) -> Option<Self> {
        let has = |offset, mark: &[u8]| bytes.get(offset..offset + mark.len()) == Some(mark);
        Some(match () {
            () if has(0, b"Extended Module:") => Self::Xm,
            () if has(0, b"IMPM") => Self::It,
            () if has(0, b"fLaC") => Self::Flac,
            () if has(8, b"WAVE") && (has(0, b"RIFF") || has(0, b"RF64")) => Self::Wav,
            () if has(44, b"SCRM") && has(29, &[16]) => Self::S3m,
            () => return None,
        })
    }

    /// On the Amiga the type comes first, as in `mod.intro`.
    pub fn by_name(file: &File) -> Option<Self> {
        let named = |format: &Self| format.name().eq_ignore_ascii_case(&file.extension());
        let is_amigan = file.path().file_stem().is_some_and(|s| s.eq_ignore_ascii_case("mod"));
        let is_amigan = is_amigan && Self::by_looks(file.bytes()) == Some(Self::Mod);
        Self::ALL.into_iter().find(named).or(is_amigan.then_some(Self::Mod))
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
