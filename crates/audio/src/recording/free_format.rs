//! MP3 at a bit rate of its own choosing, which symphonia can't read.
//!
//! Such a file is rare, so it is simply decoded whole, by another library.

use anyhow::{Context, Result, ensure};
use nanomp3::{Options, SliceReader};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_PCM_S16LE;

use super::packets::Packets;

/// A free-format MP3's first frame is looked for in this many bytes.
const SEARCHED: usize = 1 << 16;
const MAX_SECONDS: u64 = 3600;

pub fn is_free_format(bytes: &[u8]) -> bool {
    let first = nanomp3::frames(&bytes[..bytes.len().min(SEARCHED)]).next();
    first.is_some_and(|frame| frame.bitrate_kbps == 0)
}

/// A free-format MP3 has a bit rate of its own choosing, which Symphonia can't read. Such a file is
/// rare, so it is simply decoded whole, by another library.
pub fn read_free_format(bytes: &[u8]) -> Result<Packets> {
    let mut reader = SliceReader::<i16>::with_options(bytes, Options::default());
    let channels = reader.channels().context("it is damaged")?.num();
    let mut codec = AudioCodecParameters::new();
    codec.for_codec(CODEC_ID_PCM_S16LE).with_sample_rate(reader.sample_rate());
    codec.with_channels(Channels::Discrete(channels.into()));
    let mut packets = Packets::new(codec)?;
    while let Ok(Some(frame)) = reader.read_frame() {
        let bytes: Vec<u8> = frame.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        packets.push(&bytes, (frame.len() / usize::from(channels)) as u64)?;
        let is_in_limit = packets.length() <= MAX_SECONDS * u64::from(packets.rate());
        ensure!(is_in_limit, "it is over the limit of one hour for a free-format MP3");
    }
    Ok(packets)
}
