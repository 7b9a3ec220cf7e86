//! How loud a tune gets, so that its signals fill the range from 0 to 1 however it was recorded.

use std::{array, iter};

use mode13h_core::math::{TICKS_PER_SECOND, pow};

use super::block::{Band, BandRms};
use super::meter::Meter;
use crate::sound::Sound;

/// The tune is heard only at this many spots, so a long one costs no more than a short one.
const SPOTS: usize = 12;
/// A spot is long enough to catch a drum at most tempos.
const SPOT_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;
/// The loudest spot may be a lone crash, so the measure is the spot that comes this far after it.
const LOUDER_SPOTS: usize = 1;
/// A tune that is quieter than this is taken for silence with some noise in it.
const FAINTEST: f32 = 0.001;
/// A band that a tune hardly has stays low: its full strength is at least this share of the whole.
const LEAST_SHARES: BandRms = [1.0, 0.3, 0.2, 0.03];
/// Loud music varies little in strength, and this power spreads it out.
const CONTRAST: f32 = 1.4;
/// Soft knee: above this the signal bends towards 1, so that the loudest moments still move.
const KNEE: f32 = 0.8;

/// Normalisation: the RMS that counts as full in each band, so that a tune's signals fill the range
/// from 0 to 1 however it was recorded.
pub struct Scale(BandRms);

impl Scale {
    pub fn survey(sound: &Sound) -> Self {
        let room = sound.length().ticks().saturating_sub(SPOT_TICKS) as f64;
        let spots: [BandRms; SPOTS] = array::from_fn(|spot| {
            // Evenly spaced spots could all fall between the drums, so each is nudged differently.
            let nudge = (spot as f64 * std::f64::consts::GOLDEN_RATIO).fract();
            let tick = room * (spot as f64 + nudge) / SPOTS as f64;
            loudest_from(sound, tick as u64)
        });
        let full: BandRms = array::from_fn(|band| {
            let mut strengths = spots.map(|spot| spot[band]);
            strengths.sort_by(|a, b| b.total_cmp(a));
            strengths[LOUDER_SPOTS].max(strengths[0] / 2.0)
        });
        let whole = full[Band::Level as usize].max(FAINTEST);
        Self(array::from_fn(|band| full[band].max(whole * LEAST_SHARES[band])))
    }

    /// A band's strength as a signal from 0 to 1.
    pub fn signal(&self, band: Band, strength: f32) -> f32 {
        let signal = pow(strength / self.0[band as usize], CONTRAST);
        let excess = (signal - KNEE).max(0.0);
        signal.min(KNEE) + (1.0 - KNEE) * libm::tanhf(excess / (1.0 - KNEE))
    }
}

fn loudest_from(sound: &Sound, tick: u64) -> BandRms {
    let (mut meter, mut loudest) = (Meter::new(sound, tick), BandRms::default());
    for block in iter::repeat_with(|| meter.measure(&mut [])).flatten().take(SPOT_TICKS as usize) {
        loudest = array::from_fn(|band| loudest[band].max(block.strengths[band]));
    }
    loudest
}
