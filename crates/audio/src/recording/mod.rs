//! Recorded music, which is decoded as it plays.
//!
//! A file is first cut into its [`Packets`]. A [`Decoder`] decodes those from any sample on, and
//! a [`Resampler`] brings them to the rate that is wanted.

mod codec;
mod container;
mod decoder;
mod free_format;
mod he_aac;
mod mp4;
mod packets;
mod resampler;
mod riff;
mod strip;
mod tags;
#[cfg(test)]
mod tests;
mod wav;

use std::sync::Arc;

use anyhow::{Result, ensure};
pub use decoder::Decoder;
use packets::Packets;
pub use resampler::Resampler;
pub use tags::Tags;

use mode13h_core::math::Time;
use mode13h_formats::guard::without_panic;
use mode13h_formats::{File, TuneFormat};

use super::sample::RATE;

pub struct Recording {
    packets: Arc<Packets>,
    pub tags: Tags,
}

impl Recording {
    pub fn read(file: &File, format: TuneFormat) -> Result<Self> {
        let mut tags = Tags::default();
        tags.read_id3(file.bytes());
        let bytes = nanomp3::strip_tags(file.bytes());
        let packets = without_panic(|| match riff::Dialect::of(bytes) {
            _ if format == TuneFormat::Stripped => strip::read(file.bytes(), &mut tags),
            Some((dialect, chunks)) => wav::read(dialect, chunks, &mut tags),
            None if format == TuneFormat::Mp3 && free_format::is_free_format(bytes) => {
                free_format::read_free_format(bytes)
            }
            None => container::read(bytes, &mut tags),
        })??;
        // These two are made whole or not at all. The others are often cut on purpose.
        let must_be_whole = matches!(format, TuneFormat::Ogg | TuneFormat::M4a);
        ensure!(packets.is_whole || !must_be_whole, "it is damaged or cut short");
        ensure!(packets.length() > 0, "it holds no sound");
        ensure!(codec::can_begin(&packets), "it is damaged");
        if !packets.is_whole {
            file.warn("it is damaged or cut short; playing what there is");
        }
        if he_aac::has_sbr(&packets) {
            file.warn("it is HE-AAC, which plays without its treble; convert it to FLAC or MP3");
        }
        Ok(Self { packets: packets.into(), tags })
    }

    /// A file of its sound, with these tags in place of its own.
    pub fn stripped(&self, tags: &Tags) -> Result<Vec<u8>> {
        strip::write(&self.packets, tags)
    }

    pub fn length(&self) -> Time {
        let samples = (self.packets.length() * u64::from(RATE)).div_ceil(self.rate().into());
        Time::from_samples(samples, RATE)
    }

    pub fn channels(&self) -> usize {
        self.packets.channels()
    }

    /// Samples a second, as it was recorded.
    pub fn rate(&self) -> u32 {
        self.packets.rate()
    }

    pub fn play(&self, rate: u32, from: Time) -> Resampler {
        Resampler::new(self.packets.clone(), rate, from.samples(rate))
    }

    /// Plays it at its own [rate](Self::rate), which is quicker.
    fn decode(&self, from_sample: u64) -> Decoder {
        Decoder::new(self.packets.clone(), from_sample)
    }
}
