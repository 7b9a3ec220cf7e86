//! The chunks of a WAV file, and of its kin RIFX, RF64 and Wave64.

/// A program that doesn't know how much will follow states at least this size, or none.
const UNKNOWN_SIZE: u64 = 0x7FFF_0000;

/// How a file lays out its chunks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Riff,
    /// Its numbers have the high byte first.
    Rifx,
    /// A chunk's name has sixteen bytes, and its size has eight and counts the header.
    Wave64,
}

pub struct Chunk<'a> {
    pub name: &'a [u8],
    pub content: &'a [u8],
    pub is_whole: bool,
}

impl Dialect {
    /// Also gives the chunks, which follow the file's header.
    pub fn of(bytes: &[u8]) -> Option<(Self, &[u8])> {
        match bytes.first_chunk()? {
            b"RIFF" | b"RF64" | b"BW64" => Some((Self::Riff, bytes.get(12..)?)),
            b"RIFX" => Some((Self::Rifx, bytes.get(12..)?)),
            b"riff" => Some((Self::Wave64, bytes.get(40..)?)),
            _ => None,
        }
    }

    pub fn number(self, bytes: &[u8]) -> u64 {
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self == Self::Rifx {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        }
    }

    pub fn chunks(self, mut bytes: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
        let is_wide = self == Self::Wave64;
        let (size_at, header, alignment) = if is_wide { (16, 24, 8) } else { (4, 8, 2) };
        // An RF64 file has the size of its sound in a chunk of its own.
        let mut data_size = None;
        std::iter::from_fn(move || {
            let (name, rest) = (bytes.get(..4)?, bytes.get(header..)?);
            let mut size = self.number(&bytes[size_at..header]);
            size = size.saturating_sub(if is_wide { header as u64 } else { 0 });
            if name == b"data" {
                size = Some(data_size.unwrap_or(size)).filter(|&it| it > 0).unwrap_or(u64::MAX);
            }
            let content = &rest[..size.min(rest.len() as u64) as usize];
            if name == b"ds64" {
                data_size = content.get(8..16).map(|size| self.number(size));
            }
            bytes = rest.get(content.len().next_multiple_of(alignment)..).unwrap_or_default();
            let is_whole = content.len() as u64 == size || size >= UNKNOWN_SIZE;
            Some(Chunk { name, content, is_whole })
        })
    }
}
