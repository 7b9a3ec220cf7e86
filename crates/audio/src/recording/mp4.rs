//! Finds which of an MP4's samples are the music, and which the encoder put around it.
//!
//! Symphonia plays them all, which would make the music late by a fortieth of a second or more.

use std::ops::Range;

use symphonia::core::meta::MetadataRevision;

/// The stretch of a track that an MP4's edit list says to play. Symphonia also plays what the
/// encoder put around it, which would make the music late by a fortieth of a second or more.
pub struct Edit {
    /// The track has its own units of time.
    start: u64,
    /// Zero means all the rest.
    seconds: f64,
    /// The length is rounded to this.
    precision: f64,
}

impl Edit {
    pub fn in_samples(&self, samples_in: impl Fn(u64) -> u64, rate: u32) -> Range<u64> {
        let start = samples_in(self.start);
        // The packets know the end more exactly, so rounding must not cut into them.
        let length = ((self.seconds + self.precision) * f64::from(rate)) as u64;
        start..if self.seconds > 0.0 { start.saturating_add(length) } else { u64::MAX }
    }
}

pub fn mp4_edit(file: &[u8], track_id: u32) -> Option<Edit> {
    let movie = atoms(file, b"moov").next()?;
    let units_per_second = after_dates(atoms(movie, b"mvhd").next()?)?;
    let has_id = |track: &&[u8]| atoms(track, b"tkhd").find_map(after_dates) == Some(track_id);
    let track = atoms(movie, b"trak").find(has_id)?;
    let list = atoms(atoms(track, b"edts").next()?, b"elst").next()?;
    // After the version, the flags and the count, each entry is a length, a start and a speed.
    let width = if *list.first()? == 1 { 8 } else { 4 };
    let is_pause = |entry: &[u8]| entry[width] >= 0x80;
    let entry = list.get(8..)?.chunks_exact(2 * width + 4).find(|entry| !is_pause(entry))?;
    let precision = 1.0 / f64::from(units_per_second.max(1));
    let seconds = number(&entry[..width]) as f64 * precision;
    Some(Edit { start: number(&entry[width..2 * width]), seconds, precision })
}

/// Apple's encoder says it in a tag instead: a zero, the delay, the padding and the length, in hex.
pub fn itunes_edit(revisions: &[MetadataRevision]) -> Option<Range<u64>> {
    let mut tags = revisions.iter().flat_map(|revision| &revision.media.tags);
    let text = tags.find(|tag| tag.raw.key.ends_with("iTunSMPB"))?.raw.value.to_string();
    let field = |at| u64::from_str_radix(text.split_whitespace().nth(at)?, 16).ok();
    let (delay, length) = (field(1)?, field(3).filter(|&length| length > 0));
    Some(delay..delay.saturating_add(length.unwrap_or(u64::MAX)))
}

/// The content of each atom of one kind, among those that `bytes` is made of.
fn atoms<'a>(mut bytes: &'a [u8], wanted: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let all = std::iter::from_fn(move || {
        let (header, length) = match number(bytes.get(..4)?) {
            0 => (8, bytes.len()),
            1 => (16, usize::try_from(number(bytes.get(8..16)?)).ok()?),
            length => (8, length as usize),
        };
        let atom = (bytes.get(4..8)?, bytes.get(header..length)?);
        bytes = &bytes[length..];
        Some(atom)
    });
    all.filter(move |(kind, _)| kind == wanted).map(|(_, content)| content)
}

/// A header begins with its version and two dates. This is the field that follows them.
fn after_dates(header: &[u8]) -> Option<u32> {
    let at = if *header.first()? == 1 { 20 } else { 12 };
    Some(u32::from_be_bytes(*header.get(at..)?.first_chunk()?))
}

/// The high byte comes first.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
