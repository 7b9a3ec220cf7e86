//! Recorded music: MP3, WAV and FLAC, decoded as it plays.

use anyhow::{Result, anyhow, ensure};
use maudio::audio::sample_rate::SampleRate;
use maudio::data_source::sources::decoder::{self, Borrowed, DecoderBuilder, DecoderOps};

use super::{RATE, SILENCE, Sample};
use crate::math::Time;

const MOST_SECONDS: f64 = 6.0 * 3600.0;

pub struct Recording {
    bytes: Vec<u8>,
    pub length: Time,
    pub channels: usize,
}

impl Recording {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let native = DecoderBuilder::new_i16().from_memory(bytes).map_err(unreadable)?;
        let channels = native.data_format().map_err(unreadable)?.channels as usize;
        let mut decoder = Decoder::new(bytes, RATE)?;
        let (mut block, most) = ([SILENCE; 4096], MOST_SECONDS * f64::from(RATE));
        let stated = decoder.0.length_pcm().unwrap_or(0);
        let mut samples = decoder.fill(&mut block) as u64;
        ensure!(samples > 0, "it holds no sound");
        // A FLAC that was written to a pipe doesn't say how long it is.
        while stated == 0 && samples as f64 <= most {
            match decoder.fill(&mut block) {
                0 => break,
                read => samples += read as u64,
            }
        }
        let samples = samples.max(stated);
        ensure!(samples as f64 <= most, "it is over the limit of six hours");
        Ok(Self { bytes: bytes.to_vec(), length: Time::from_samples(samples, RATE), channels })
    }

    pub fn play(&self, rate: u32, from: Time) -> Result<Decoder<'_>> {
        let mut decoder = Decoder::new(&self.bytes, rate)?;
        if from > Time::ZERO {
            // This fails past the end of a file that was cut short, where there is only silence.
            let _ = decoder.0.seek_to_pcm_frame(from.samples(rate));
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
}

fn unreadable(_: maudio::MaudioError) -> anyhow::Error {
    anyhow!("it is damaged, or encoded in a way that can't be read")
}
