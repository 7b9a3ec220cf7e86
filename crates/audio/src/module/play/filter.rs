//! Impulse Tracker's resonant low-pass filter.

use crate::module::song::Quirks;

/// Cutoff and resonance both run from 0 to this.
pub const OPEN: u8 = 127;

#[derive(Clone, Copy)]
pub struct FilterSetting {
    pub cutoff: f32,
    pub resonance: u8,
}

/// How much of the input, and of the last two outputs, makes the next output.
pub struct Coefficients([f32; 3]);

impl Coefficients {
    pub fn new(setting: FilterSetting, rules: Quirks, rate: u32) -> Self {
        const MAX_DECIBELS: f32 = 24.0;
        let steps_an_octave = if rules.wide_filter { 20.0 } else { 24.0 };
        let hertz = 110.0 * libm::exp2f(0.25 + setting.cutoff / steps_an_octave);
        // It would be unstable much nearer to the rate than this.
        let ratio = rate as f32 / (std::f32::consts::TAU * hertz.min(rate as f32 / 4.0));
        let damping = libm::exp10f(-MAX_DECIBELS / 20.0 * f32::from(setting.resonance) / 128.0);
        // ModPlug damps it twice as much.
        let damping = if rules.modplug || rules.wide_filter { 2.0 * damping } else { damping };
        let (drag, mass) = (damping * (ratio + 1.0) - 1.0, ratio * ratio);
        Self([1.0, drag + 2.0 * mass, -mass].map(|weight| weight / (1.0 + drag + mass)))
    }
}

/// A filter's output depends on all its past input, which a seek can't afford to play. So
/// a standby filter runs too, and at set times it takes over and a new one starts from silence.
/// By then the two differ by less than can be heard, and the sound depends on the recent past only.
#[derive(Clone, Copy, Default)]
pub struct LowPass {
    heard: [f32; 2],
    standby: [f32; 2],
}

impl LowPass {
    #[inline]
    pub fn pass(&mut self, input: f32, Coefficients(weights): &Coefficients) -> f32 {
        /// It saturates at twice a sample's range.
        const LIMIT: f32 = 65_536.0;
        /// This keeps silence from decaying into denormal numbers, which are slow.
        const HUM: f32 = 1e-6;
        for past in [&mut self.heard, &mut self.standby] {
            let [last, earlier] = past.map(|output| output.clamp(-LIMIT, LIMIT));
            *past = [(input + HUM) * weights[0] + last * weights[1] + earlier * weights[2], last];
        }
        self.heard[0]
    }

    pub fn hand_over(&mut self) {
        self.heard = std::mem::take(&mut self.standby);
    }
}
