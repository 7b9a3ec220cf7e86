//! Onset detection by spectral flux: where notes and drums begin, in a few excerpts of a recording.
//!
//! An onset is whatever has grown louder in the STFT since a moment before.

use std::array;
use std::ops::Range;

use super::stft::{Frame, KICK, RANGES, SNARE, Stft};
use crate::recording::Recording;

/// Only this much is analysed, so a long recording takes no longer than a short one.
const EXCERPTS: u64 = 8;
const EXCERPT_SECONDS: u64 = 15;
/// The gaps between excerpts grow by this power. Near ones fix the tempo well enough to count the
/// beats out to the far ones, and those make it exact.
const GAP_GROWTH: f64 = 2.5;

/// Adaptive threshold: an onset counts by how far it stands above the mean of this many frames on
/// each side.
const SURROUNDINGS: usize = 32;
/// The music has begun when it is this loud, next to its loudest.
const AUDIBLE: f32 = 0.02;

pub struct Onsets {
    /// How many frames make a second. Everything below is counted in frames.
    pub per_second: f64,
    pub excerpts: Vec<Excerpt>,
    /// Where any silence at the start ends.
    pub first_sound: usize,
    /// How far the onsets stand out from the sound itself. A steady tone has next to nothing.
    pub liveliness: f32,
}

pub struct Excerpt {
    pub start: f64,
    /// The onsets of everything, quiet or loud. These show the tempo best.
    pub any: Vec<f32>,
    /// Onsets by their sheer size, which tells the drums on the beat from the hi-hats between.
    pub punch: Vec<f32>,
    /// The part of that which is at a kick's pitch, and at a snare's.
    pub kick: Vec<f32>,
    pub snare: Vec<f32>,
}

impl Onsets {
    /// How many frames were analysed.
    pub fn frames(&self) -> usize {
        self.excerpts.iter().map(|excerpt| excerpt.any.len()).sum()
    }

    pub fn of(recording: &Recording) -> Self {
        let mut stft = Stft::new(recording.rate());
        let (rate, hop) = (u64::from(recording.rate()), stft.hop() as u64);
        let whole = (recording.length().seconds() * rate as f64) as u64 / hop;
        let each = (EXCERPT_SECONDS * rate / hop).max(1);
        let unheard = whole.saturating_sub(EXCERPTS * each) as f64;
        let start_of = |excerpt: u64| {
            let share = libm::pow(excerpt as f64 / (EXCERPTS - 1) as f64, GAP_GROWTH);
            excerpt * each + (unheard * share) as u64
        };
        let starts: Vec<_> = (0..EXCERPTS).map(start_of).filter(|&start| start < whole).collect();
        let analyse =
            |&start: &u64| stft.analyse(recording, start, each.min(whole - start) as usize);
        let frames: Vec<Vec<Frame>> = starts.iter().map(analyse).collect();

        let standing_out = |range: usize| -> Vec<_> {
            frames.iter().map(|frames| above_average(frames, |it| it.flux[range])).collect()
        };
        let ranges: [Vec<Vec<f32>>; RANGES] = array::from_fn(standing_out);
        let spreads = ranges.each_ref().map(|range| root_mean_square(range.iter().flatten()));
        let excerpt = |(place, &start): (usize, &u64)| {
            let share = |at: usize, range: usize| ranges[range][place][at] / spreads[range];
            let any = (0..frames[place].len()).map(|at| (0..RANGES).map(|r| share(at, r)).sum());
            let [punch, kick, snare] = [0..RANGES, KICK, SNARE].map(|ranges: Range<usize>| {
                above_average(&frames[place], |frame| frame.rises[ranges.clone()].iter().sum())
            });
            Excerpt { start: start as f64, any: any.collect(), punch, kick, snare }
        };

        let size = |frame: &Frame| frame.magnitudes.iter().sum::<f32>();
        let loudest = frames.iter().flatten().map(size).fold(0.0, f32::max);
        let opening = frames.first().map_or(&[][..], Vec::as_slice);
        let body = root_mean_square(frames.iter().flatten().map(|frame| &frame.roots));
        Self {
            per_second: rate as f64 / hop as f64,
            excerpts: starts.iter().enumerate().map(excerpt).collect(),
            first_sound: opening.iter().position(|it| size(it) > AUDIBLE * loudest).unwrap_or(0),
            liveliness: spreads.iter().sum::<f32>() / body,
        }
    }
}

fn above_average(frames: &[Frame], value: impl Fn(&Frame) -> f32) -> Vec<f32> {
    let values: Vec<f32> = frames.iter().map(value).collect();
    // Prefix sums give any stretch's average in one step.
    let mut sums = vec![0.0];
    values.iter().for_each(|&value| sums.push(sums[sums.len() - 1] + f64::from(value)));
    let above = |at: usize| {
        let (from, to) = (at.saturating_sub(SURROUNDINGS), values.len().min(at + SURROUNDINGS + 1));
        values[at] - ((sums[to] - sums[from]) / (to - from) as f64) as f32
    };
    (0..values.len()).map(above).collect()
}

/// It is never quite zero, so that it can be divided by.
fn root_mean_square<'a>(values: impl Iterator<Item = &'a f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 1.0), |(sum, count), it| (sum + it * it, count + 1.0));
    (sum / count).sqrt().max(1e-9)
}
