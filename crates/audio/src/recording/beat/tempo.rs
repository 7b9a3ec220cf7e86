//! Tempo estimation, in two steps.
//!
//! A comb filter on the onsets' autocorrelation finds the pulse, but half and twice that pulse fit
//! about as well. The octave comes from a tag that the sound agrees with, or else from the drums.

use std::iter::{successors, zip};
use std::ops::RangeInclusive;

use super::onsets::{Excerpt, Onsets};
use crate::steady_beat::DEFAULT_BPM;

/// Without a tag, slower or faster music is counted at twice or half its tempo.
const BPM: RangeInclusive<f64> = 68.0..=190.0;
/// Nobody taps outside these, whatever a tag says.
const TAGGED_BPM: RangeInclusive<f64> = 40.0..=250.0;
/// A tag may be this far out, as a share: it is a whole number, and bands drift.
const TAG_TOLERANCE: f64 = 0.03;
/// Each tempo that is tried is this many times the last.
const STEP: f64 = 1.0005;
/// Music repeats after each of these numbers of beats. Two thirds of its tempo fits only some.
const TEETH: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// These hold however a beat is divided, as in a shuffle.
const WHOLE_BEATS: [f64; 4] = [1.0, 2.0, 4.0, 8.0];
/// Onsets are smoothed over this many frames, and the drums, which swell more slowly, over these.
const ONSET_WIDTH: usize = 3;
const DRUM_WIDTH: usize = 5;

pub struct Guess {
    pub bpm: f64,
    /// It is 1 if the onsets repeat exactly, and near 0 if they fall at random.
    pub regularity: f64,
}

pub fn guess(onsets: &Onsets, tag: Option<f64>) -> Option<Guess> {
    let mut any = Autocorrelation::new(onsets, ONSET_WIDTH, |it| it.any.clone());
    // Of pulses that fit equally, people tap the one nearest to the usual: a log-normal prior.
    let prior = |bpm| libm::exp(-0.5 * squared_octaves_from_usual(bpm));
    let pulse = best(tempos(BPM), |bpm| any.comb(&TEETH, bpm) * prior(bpm))?;
    let tagged = tag.and_then(|tag| confirmed(tag, pulse, &mut any));
    let bpm = tagged.or_else(|| octave_by_drums(onsets, pulse, &mut any))?;
    Some(Guess { bpm, regularity: any.comb(&WHOLE_BEATS, bpm) })
}

/// The sound's own tempo near a tag, if that is an octave of the pulse or repeats at least as well.
fn confirmed(tag: f64, pulse: f64, any: &mut Autocorrelation) -> Option<f64> {
    if !TAGGED_BPM.contains(&tag) {
        return None;
    }
    let near = tag * (1.0 - TAG_TOLERANCE)..=tag * (1.0 + TAG_TOLERANCE);
    octaves(pulse).find(|bpm| near.contains(bpm)).or_else(|| {
        let bpm = best(tempos(near), |bpm| any.comb(&WHOLE_BEATS, bpm))?;
        (any.comb(&WHOLE_BEATS, bpm) >= any.comb(&WHOLE_BEATS, pulse)).then_some(bpm)
    })
}

/// The backbeat: at the tempo that people tap, a drum falls on each beat, and kick and snare take
/// turns. The weights are those of a logistic regression on songs of known tempo, rounded.
fn octave_by_drums(onsets: &Onsets, pulse: f64, any: &mut Autocorrelation) -> Option<f64> {
    let kick_less_snare = |it: &Excerpt| zip(&it.kick, &it.snare).map(|(a, b)| a - b).collect();
    let mut same_drum = Autocorrelation::new(onsets, DRUM_WIDTH, kick_less_snare);
    let mut any_drum = Autocorrelation::new(onsets, DRUM_WIDTH, |it| it.punch.clone());
    best(octaves(pulse).filter(|bpm| BPM.contains(bpm)), |bpm| {
        // At twice the tempo, every other beat has no drum.
        8.5 * any_drum.after(1.0, bpm)
            // At half the tempo, each beat has the same drum,
            - 4.5 * same_drum.after(1.0, bpm)
            // or with a kick on every true beat, so has each half of it,
            - 5.5 * same_drum.after(0.5, bpm).max(0.0)
            // and its sixteenth notes are as strong as its eighths.
            + 2.5 * (any.after(0.5, bpm) - any.after(0.25, bpm))
            - 4.5 * squared_octaves_from_usual(bpm)
    })
}

fn squared_octaves_from_usual(bpm: f64) -> f64 {
    let octaves = libm::log2(bpm / DEFAULT_BPM);
    octaves * octaves
}

fn octaves(bpm: f64) -> impl Iterator<Item = f64> {
    [0.25, 0.5, 1.0, 2.0].into_iter().map(move |times| times * bpm)
}

fn tempos(range: RangeInclusive<f64>) -> impl Iterator<Item = f64> {
    successors(Some(*range.start()), |bpm| Some(bpm * STEP))
        .take_while(move |it| range.contains(it))
}

fn best(tempos: impl Iterator<Item = f64>, mut score: impl FnMut(f64) -> f64) -> Option<f64> {
    let scored = tempos.map(|bpm| (bpm, score(bpm)));
    scored.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(bpm, _)| bpm)
}

/// Products are summed in this many lanes, which the compiler can vectorise without reordering.
const LANES: usize = 8;

/// Autocorrelation: how like itself an onset envelope is after some lag.
struct Autocorrelation {
    excerpts: Vec<Vec<f32>>,
    per_second: f64,
    /// The mean product at no lag.
    power: f32,
    /// The lags that have been asked for so far, in frames.
    known: Vec<Option<f32>>,
}

impl Autocorrelation {
    /// The `envelope` is smoothed over `width` frames, to forgive a drummer who is early or late.
    fn new(onsets: &Onsets, width: usize, envelope: impl Fn(&Excerpt) -> Vec<f32>) -> Self {
        let smooth = |it| envelope(it).windows(width).map(|near| near.iter().sum()).collect();
        let excerpts: Vec<Vec<f32>> = onsets.excerpts.iter().map(smooth).collect();
        let power = mean_product(&excerpts, 0).max(f32::MIN_POSITIVE);
        let known = vec![None; excerpts.iter().map(Vec::len).max().unwrap_or(0)];
        Self { excerpts, per_second: onsets.per_second, power, known }
    }

    /// It is 1 if the envelope repeats exactly after so many beats, and near 0 if it is unrelated.
    fn after(&mut self, beats: f64, bpm: f64) -> f64 {
        let lag = beats * 60.0 / bpm * self.per_second;
        let [before, after] = [0, 1].map(|step| f64::from(self.at(lag as usize + step)));
        before + (after - before) * lag.fract()
    }

    /// The mean over several numbers of beats: a comb filter.
    fn comb(&mut self, teeth: &[f64], bpm: f64) -> f64 {
        teeth.iter().map(|&beats| self.after(beats, bpm)).sum::<f64>() / teeth.len() as f64
    }

    fn at(&mut self, lag: usize) -> f32 {
        let Some(known) = self.known.get_mut(lag) else { return 0.0 };
        *known.get_or_insert_with(|| mean_product(&self.excerpts, lag) / self.power)
    }
}

fn mean_product(excerpts: &[Vec<f32>], lag: usize) -> f32 {
    let (mut sums, mut pairs) = ([0.0; LANES], 0);
    for excerpt in excerpts {
        let late = excerpt.get(lag..).unwrap_or_default().as_chunks::<LANES>().0;
        for (early, late) in excerpt.as_chunks::<LANES>().0.iter().zip(late) {
            sums = std::array::from_fn(|lane| sums[lane] + early[lane] * late[lane]);
        }
        pairs += late.len() * LANES;
    }
    // A lag that few pairs span could look strong by chance, so it isn't given their full mean.
    let all: usize = excerpts.iter().map(Vec::len).sum();
    sums.iter().sum::<f32>() / pairs.max(all / 2).max(1) as f32
}
