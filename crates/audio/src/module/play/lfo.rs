//! Low-frequency oscillators (LFOs), for vibrato, tremolo and panbrello.

use std::sync::LazyLock;

use crate::module::song::Waveform;

static SINES: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|phase| libm::sinf(phase as f32 * std::f32::consts::TAU / 256.0))
});

/// A linear congruential generator, which gives the same numbers each time that a song is played.
#[derive(Clone, Default)]
pub struct Rng(u32);

impl Rng {
    /// A random number from -1 to 1.
    pub fn draw(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0.cast_signed() as f32 / i32::MAX as f32
    }
}

/// From -1 to 1. A cycle has 256 phases.
pub fn height(wave: Waveform, phase: u8, rng: &mut Rng) -> f32 {
    match wave {
        Waveform::Sine => SINES[usize::from(phase)],
        Waveform::RampDown => 1.0 - f32::from(phase) / 128.0,
        Waveform::RampUp => f32::from(phase) / 128.0 - 1.0,
        Waveform::Square if phase < 128 => 1.0,
        Waveform::Square => -1.0,
        Waveform::Random => rng.draw(),
    }
}

#[derive(Clone, Copy, Default)]
pub struct Lfo {
    pub wave: Waveform,
    /// Whether a new note leaves its phase alone.
    pub runs_on: bool,
    pub phase: u8,
    pub speed: u8,
    pub depth: u8,
}

impl Lfo {
    /// A speed or depth of 0 stays as it was.
    pub fn set(&mut self, speed: u8, depth: u8) {
        self.speed = if speed > 0 { speed } else { self.speed };
        self.depth = if depth > 0 { depth } else { self.depth };
    }

    /// From -1 to 1. Impulse Tracker's square never goes below the middle, and the other trackers'
    /// ramp starts there.
    pub fn height(&self, is_it: bool, rng: &mut Rng) -> f32 {
        match self.wave {
            Waveform::Square if is_it => height(self.wave, self.phase, rng).max(0.0),
            Waveform::RampDown if !is_it => height(self.wave, self.phase.wrapping_add(128), rng),
            wave => height(wave, self.phase, rng),
        }
    }

    pub fn turn(&mut self, phases_a_step: u8) {
        self.phase = self.phase.wrapping_add(self.speed * phases_a_step);
    }
}
