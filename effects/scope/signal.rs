//! What the scope is plugged into: the music, or a test signal that keeps the beat.

use std::f64::consts::TAU;

use mode13h::effect::{Clock, Listener};
use mode13h::math::{TICKS_PER_SECOND, exp, phase, sin, wave};

/// A tick lasts this many seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The test signal's voices: how many beats lie between their notes, and the first note's beat.
const RHYTHM: [(f64, f64); 8] = [
    (1.0, 0.0),
    (2.0, 1.0),
    (1.5, 0.5),
    (4.0, 0.0),
    (0.75, 0.0),
    (3.0, 2.0),
    (1.0, 0.5),
    (2.5, 1.5),
];
const TEST_HERTZ: f64 = 70.0;

pub enum Signal {
    Music(Listener),
    Test,
}

impl Signal {
    pub fn name(&self) -> &str {
        match self {
            Self::Music(listener) => listener.title(),
            Self::Test => "",
        }
    }

    pub fn voices(&self) -> usize {
        match self {
            Self::Music(listener) => listener.voices(),
            Self::Test => RHYTHM.len(),
        }
    }

    pub fn level(&self, clock: &Clock, ago: f32, voice: usize) -> f32 {
        match self {
            Self::Music(listener) => listener.level(clock, ago, voice),
            Self::Test => test_level(clock, ago, voice),
        }
    }

    pub fn wave(&self, clock: &Clock, ago: f32, samples: &mut [f32]) {
        if let Self::Music(listener) = self {
            return listener.wave(clock, ago, samples);
        }
        // Additive synthesis: each voice is one harmonic of an organ's note, a little out of tune.
        samples.fill(0.0);
        for voice in 0..RHYTHM.len() {
            let harmonic = (voice + 1) as f64;
            let loudness = (0.1 + test_level(clock, ago, voice)) / (2.0 + harmonic as f32);
            let drift = (clock.seconds() - f64::from(ago)) * voice as f64 * 0.9;
            let step = TAU * harmonic * TEST_HERTZ / f64::from(Listener::RATE);
            for (sample, place) in samples.iter_mut().zip(0..) {
                *sample += loudness * sin(f64::from(place) * step + drift);
            }
        }
    }
}

fn test_level(clock: &Clock, ago: f32, voice: usize) -> f32 {
    let beat = clock.beat() - 2.0 * f64::from(ago);
    let (period, first) = RHYTHM[voice];
    let swell = 0.36 + 0.22 * wave(beat + 3.0 * voice as f64, 16.0);
    swell * exp(-4.0 * phase(beat - first, period))
}
