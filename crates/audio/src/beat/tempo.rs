//! Guesses a tempo from how long it takes the onsets to repeat themselves.

use std::ops::RangeInclusive;

use mode13h_core::math::lerp;

use super::onsets::Onsets;
use crate::steady_beat::DEFAULT_BPM;

/// Slower or faster music is counted at twice or half its tempo.
const BPM: RangeInclusive<f64> = 76.0..=182.0;
/// Each tempo that is tried is this many times the last.
const STEP: f64 = 1.0005;
/// Music repeats after each of these numbers of beats. Two thirds of its tempo fits only some.
const REPEATS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
/// Of tempos that fit equally, people tap the one nearest to the usual. This is how many octaves
/// away one has to be to lose two fifths of its appeal.
const OCTAVES_OF_APPEAL: f64 = 1.0;

pub struct Guess {
    pub bpm: f64,
    /// It is 1 if the onsets repeat exactly, and near 0 if they fall at random.
    pub regularity: f64,
}

pub fn guess(onsets: &Onsets) -> Option<Guess> {
    let lag_of = |beats: f64, bpm: f64| beats * 60.0 / bpm * onsets.per_second;
    let likeness = self_likeness(onsets, lag_of(REPEATS[REPEATS.len() - 1], *BPM.start()));
    let between = |lag: f64| {
        let [before, after] = [0, 1].map(|step| likeness[lag as usize + step]);
        f64::from(lerp(before, after, lag.fract() as f32))
    };
    let tempos = std::iter::successors(Some(*BPM.start()), |bpm| Some(bpm * STEP));
    let guesses = tempos.take_while(|bpm| BPM.contains(bpm)).map(|bpm| {
        let sum: f64 = REPEATS.iter().map(|&beats| between(lag_of(beats, bpm))).sum();
        Guess { bpm, regularity: sum / REPEATS.len() as f64 }
    });
    let appeal = |guess: &Guess| {
        let octaves = libm::log2(guess.bpm / DEFAULT_BPM) / OCTAVES_OF_APPEAL;
        guess.regularity * libm::exp(-0.5 * octaves * octaves)
    };
    guesses.max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
}

/// How like themselves the onsets are after each lag, up to just past the `longest`.
fn self_likeness(onsets: &Onsets, longest: f64) -> Vec<f32> {
    // Smoothing forgives a drummer who is a little early or late.
    let smooth = |any: &[f32]| any.windows(3).map(|near| near.iter().sum()).collect();
    let excerpts: Vec<Vec<f32>> = onsets.excerpts.iter().map(|it| smooth(&it.any)).collect();
    let all: usize = excerpts.iter().map(Vec::len).sum();
    let mean_product = |lag: usize| {
        let pairs = excerpts.iter().map(|any| any.iter().zip(&any[lag.min(any.len())..]));
        let count: usize = pairs.clone().map(|pairs| pairs.len()).sum();
        // A lag that few pairs span could look strong by chance, so it isn't given their full mean.
        pairs.flatten().map(|(a, b)| a * b).sum::<f32>() / count.max(all / 2).max(1) as f32
    };
    let full = mean_product(0).max(f32::MIN_POSITIVE);
    (0..longest as usize + 2).map(|lag| mean_product(lag) / full).collect()
}
