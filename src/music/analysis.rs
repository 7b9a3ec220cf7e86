//! What a tune looks like: its waveform, and how loud its voices are.
//!
//! It is worked out from the tune's beginning, whatever is asked for first, so a picture made from
//! it never depends on a seek or on the speaker.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use super::SILENCE;
use super::tune::{Source, Voice};
use crate::math::{TICKS_PER_SECOND, Time};

/// Each tick has a block of this many samples.
const BLOCK: usize = 160;
/// How many blocks the other thread may get ahead by: a reel's worth.
const LEAD: usize = 240 * TICKS_PER_SECOND as usize;
/// A recording has no channels to speak of, so it is split into this many octaves.
const OCTAVES: usize = 8;

pub struct Analysis {
    voices: usize,
    blocks: Mutex<(Vec<Block>, Receiver<Block>)>,
}

struct Block {
    wave: Box<[i16]>,
    peaks: Box<[u16]>,
}

impl Analysis {
    /// Samples a second. A screen can't show more, and it is quick to make and small to keep.
    pub const RATE: u32 = BLOCK as u32 * TICKS_PER_SECOND;

    pub(super) fn start(source: Arc<Source>) -> Self {
        let voices = match &*source {
            Source::Module(module) => module.score.channels(),
            Source::Recording(_) => OCTAVES,
        };
        let (sender, receiver) = mpsc::sync_channel(LEAD);
        // After a failure the tune looks silent. Whatever plays it says why.
        let _ = std::thread::Builder::new().spawn(move || analyse(&source, voices, &sender));
        Self { voices, blocks: Mutex::new((Vec::new(), receiver)) }
    }

    pub fn voices(&self) -> usize {
        self.voices
    }

    /// The samples from a moment on, from -1 to 1.
    pub fn wave(&self, start: Time, samples: &mut [f32]) {
        let start = start.samples(Self::RATE) as usize;
        self.with_blocks((start + samples.len()) / BLOCK, |blocks| {
            for (sample, at) in samples.iter_mut().zip(start..) {
                let value = blocks.get(at / BLOCK).map_or(0, |block| block.wave[at % BLOCK]);
                *sample = f32::from(value) / 32_768.0;
            }
        });
    }

    /// A voice's peak during a tick, from 0 to 1.
    pub fn peak(&self, voice: usize, time: Time) -> f32 {
        let tick = time.ticks() as usize;
        let peak = self.with_blocks(tick, |blocks| blocks.get(tick)?.peaks.get(voice).copied());
        (f32::from(peak.unwrap_or(0)) / 32_768.0).min(1.0)
    }

    /// Waits until the `last` block is there, if the tune has one.
    fn with_blocks<T>(&self, last: usize, read: impl FnOnce(&[Block]) -> T) -> T {
        let (blocks, coming) = &mut *self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
        blocks.extend(coming.iter().take((last + 1).saturating_sub(blocks.len())));
        read(blocks)
    }
}

fn analyse(source: &Source, voices: usize, sender: &SyncSender<Block>) -> Result<()> {
    let mut voice = source.play(Analysis::RATE, Time::ZERO)?;
    let meters = match &mut voice {
        Voice::Module(mixer) => Some(mixer.meter(voices)),
        Voice::Recording(_) => None,
    };
    let (mut samples, mut octaves) = ([SILENCE; BLOCK], Octaves::default());
    for _ in 0..=source.length().ticks() {
        voice.fill(&mut samples)?;
        let wave: Box<[i16]> = samples.iter().map(|[left, right]| left.midpoint(*right)).collect();
        let peaks = match &meters {
            Some(meters) => meters.take().collect(),
            None => octaves.peaks(&wave).into(),
        };
        sender.send(Block { wave, peaks })?;
    }
    Ok(())
}

/// A resonant band-pass filter for each octave, from 35 Hz up.
#[derive(Default)]
struct Octaves([[f32; 2]; OCTAVES]);

impl Octaves {
    const LOWEST_HZ: f32 = 35.0;
    /// One over the filters' Q.
    const WIDTH: f32 = 0.4;

    fn peaks(&mut self, wave: &[i16]) -> [u16; OCTAVES] {
        std::array::from_fn(|octave| {
            let hertz = Self::LOWEST_HZ * (1 << octave) as f32;
            let gain = libm::tanf(std::f32::consts::PI * hertz / Analysis::RATE as f32);
            let [band_state, low_state] = &mut self.0[octave];
            let mut peak = 0.0_f32;
            for input in wave.iter().copied().map(f32::from) {
                let band = (gain * (input - *low_state) + *band_state)
                    / (1.0 + gain * (gain + Self::WIDTH));
                *band_state = 2.0 * band - *band_state;
                *low_state += 2.0 * gain * band;
                peak = peak.max(band.abs());
            }
            // Left to ring on, it would decay into denormal numbers, which are slow.
            if peak < 0.5 {
                *band_state = 0.0;
                *low_state = low_state.round();
            }
            (peak * Self::WIDTH) as u16
        })
    }
}
