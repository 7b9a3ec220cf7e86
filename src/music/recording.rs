//! Recorded music: MP3, WAV and FLAC, decoded as it plays.

use anyhow::{Result, anyhow, ensure};
use maudio::audio::sample_rate::SampleRate;
use maudio::data_source::sources::decoder::{self, Borrowed, DecoderBuilder, DecoderOps};

use super::sample::{RATE, SILENCE, Sample};
use crate::math::Time;

const MOST_SAMPLES: u64 = 6 * 3600 * RATE as u64;

pub struct Recording {
    bytes: Vec<u8>,
    /// Not in a FLAC that was written to a pipe, and so doesn't say how long it is.
    can_seek: bool,
    pub length: Time,
    pub channels: usize,
}

impl Recording {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let native = DecoderBuilder::new_i16().from_memory(bytes).map_err(unreadable)?;
        let channels = native.data_format().map_err(unreadable)?.channels as usize;
        let mut decoder = Decoder::new(bytes, RATE)?;
        let stated = decoder.0.length_pcm().unwrap_or(0);
        let samples = decoder.skip(if stated == 0 { MOST_SAMPLES + 1 } else { 1 });
        ensure!(samples > 0, "it holds no sound");
        ensure!(samples.max(stated) <= MOST_SAMPLES, "it is over the limit of six hours");
        let length = Time::from_samples(samples.max(stated), RATE);
        Ok(Self { bytes: bytes.to_vec(), can_seek: stated > 0, length, channels })
    }

    pub fn play(&self, rate: u32, from: Time) -> Result<Decoder<'_>> {
        let (mut decoder, from) = (Decoder::new(&self.bytes, rate)?, from.samples(rate));
        if from > 0 && !(self.can_seek && decoder.0.seek_to_pcm_frame(from).is_ok()) {
            decoder = Decoder::new(&self.bytes, rate)?;
            decoder.skip(from);
        }
        Ok(decoder)
    }
}

pub struct Decoder<'a>(decoder::Decoder<i16, Borrowed<'a>>);

impl<'a> Decoder<'a> {
    fn new(bytes: &'a [u8], rate: u32) -> Result<Self> {
        let mut builder = DecoderBuilder::new_i16();
        builder.channels(2).sample_rate(SampleRate::Custom(rate));
        builder.from_memory(bytes).map(Self).map_err(unreadable)
    }

    /// Says how many samples there were. The rest become silence.
    pub fn fill(&mut self, samples: &mut [Sample]) -> usize {
        let read = self.0.read_pcm_frames_into(samples.as_flattened_mut()).unwrap_or(0);
        samples[read..].fill(SILENCE);
        read
    }

    /// Decodes up to so many samples, and says how many there were.
    fn skip(&mut self, most: u64) -> u64 {
        let (mut block, mut skipped) = ([SILENCE; 4096], 0);
        while skipped < most {
            let count = (most - skipped).min(block.len() as u64) as usize;
            match self.fill(&mut block[..count]) {
                0 => break,
                read => skipped += read as u64,
            }
        }
        skipped
    }
}

fn unreadable(_: maudio::MaudioError) -> anyhow::Error {
    anyhow!("it is damaged, or encoded in a way that can't be read")
}
