//! What a tune looks like: its waveform, and how loud its voices and its bands are.
//!
//! Each answer depends on the tune and the moment alone, so a picture made from it never depends
//! on a seek or on the speaker. Only what is asked for is worked out.

mod bands;
mod block;
mod cache;
mod filter;
mod meter;
mod scale;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

pub use block::Band;
use block::{BLOCK, WAVE_RATE};
use cache::Cache;
use mode13h_core::math::{TICKS_PER_SECOND, Time, lerp};
use scale::Scale;

use super::sample::FULL_SCALE;
use super::sound::Sound;

/// A signal that has leapt up takes this many ticks to fall to nothing.
const FALL_TICKS: u64 = 32;

/// A tune's waveform, peak levels and band levels, at any moment.
pub struct Analysis {
    sound: Arc<Sound>,
    cache: Mutex<Cache>,
    scale: OnceLock<Scale>,
}

impl Analysis {
    /// Samples a second in the waveform.
    pub const RATE: u32 = WAVE_RATE;

    pub(super) fn new(sound: Arc<Sound>) -> Self {
        Self { cache: Mutex::new(Cache::new(sound.clone())), sound, scale: OnceLock::new() }
    }

    /// A module's voices are its channels, and a recording's are octaves.
    pub fn voices(&self) -> usize {
        meter::voices(&self.sound)
    }

    /// Fills `samples` with the waveform from a moment on, from -1 to 1.
    pub fn wave(&self, start: Time, samples: &mut [f32]) {
        let mut cache = self.cache();
        for (sample, at) in samples.iter_mut().zip(start.samples(WAVE_RATE)..) {
            let block = cache.block(at / BLOCK as u64);
            *sample = f32::from(block.wave[(at % BLOCK as u64) as usize]) / FULL_SCALE;
        }
    }

    /// A voice's peak during a tick, from 0 to 1.
    pub fn peak(&self, voice: usize, time: Time) -> f32 {
        (f32::from(self.cache().peak(time.ticks(), voice)) / FULL_SCALE).min(1.0)
    }

    /// How loud a band is, from 0 to 1: an envelope follower with instant attack and slow release.
    pub fn loudness(&self, band: Band, time: Time) -> f32 {
        let scale = self.scale();
        // The lower bands are averages over three ticks, so they tell of the tick before their own.
        let tick = time.ticks() + u64::from(band != Band::Treble);
        static FALL: LazyLock<[f32; FALL_TICKS as usize + 1]> =
            LazyLock::new(|| std::array::from_fn(|age| decay(Time::from_ticks(age as u64))));
        // The latest comes first, and is the next tick's.
        let mut window = [0.0; FALL_TICKS as usize + 2];
        self.cache().strengths_back_from(tick + 1, band, &mut window);
        let needle =
            |window: &[f32]| window.iter().zip(&*FALL).map(|(a, b)| a * b).fold(0.0, f32::max);
        let since_tick = (time - Time::from_ticks(time.ticks())).seconds() as f32;
        let needle =
            lerp(needle(&window[1..]), needle(&window), since_tick * TICKS_PER_SECOND as f32);
        scale.signal(band, needle)
    }

    /// The first call listens through the tune, which takes about as long as a frame lasts.
    pub fn scale(&self) -> &Scale {
        self.scale.get_or_init(|| Scale::survey(&self.sound))
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What is left of a signal of 1 after so long: a half after a tenth of a second, and soon nothing.
pub fn decay(age: Time) -> f32 {
    let left = (1.0 - age.seconds() / Time::from_ticks(FALL_TICKS).seconds()).max(0.0) as f32;
    left * left * left
}
