//! Lays a steady beat on the onsets.
//!
//! Wind the onsets round a histogram that wraps once a beat. At the right tempo they pile up in a few
//! sharp peaks, and at a wrong one they smear. The tallest peak is the beat.

use std::array;

use super::onsets::{Excerpt, Onsets};
use super::stft::LATENCY;

/// A histogram has this many bins in a cycle.
const BINS: usize = 96;
/// A tempo is sought within these shares of the guess, and then of what that gave.
const SEARCHES: [f64; 2] = [0.004, 0.0005];
/// While the tempo is sought, the onsets are folded in about this many pieces.
const PIECES: usize = 24;
/// Music mostly begins on a beat, so a peak there counts for this many times its height.
const OPENING_FAVOUR: f32 = 1.6;
/// A beat that is this many seconds from the first sound is on it.
const NEAR_SECONDS: f64 = 0.04;
/// A drum's peak spreads this many bins to each side.
const PEAK_REACH: usize = 3;
/// The kick has a turn of its own if it leads there by this share of all that both turns hold.
const KICK_LEAD: f32 = 0.2;

type Histogram = [f32; BINS];

/// The tempo near to `bpm` at which the peaks are sharpest.
pub fn exact_bpm(onsets: &Onsets, bpm: f64) -> f64 {
    let piece_length = onsets.frames().div_ceil(PIECES).max(1);
    SEARCHES.into_iter().fold(bpm, |bpm, reach| {
        let beats_per_frame = bpm / 60.0 / onsets.per_second;
        // A piece is too short to smear much, so another tempo only rotates its whole histogram.
        let (mut histograms, mut beats) = (Vec::new(), Vec::new());
        for excerpt in &onsets.excerpts {
            for (number, piece) in excerpt.any.chunks(piece_length).enumerate() {
                let start = excerpt.start + (number * piece_length) as f64;
                histograms.push(folded(start, piece, beats_per_frame));
                beats.push((start + piece.len() as f64 / 2.0) * beats_per_frame);
            }
        }
        let sharpness = |change: f64| {
            let mut sum = [0.0; BINS];
            for (histogram, beats) in histograms.iter().zip(&beats) {
                let (stays, wraps) = histogram.split_at(BINS - bin_of(beats * change));
                let (low, high) = sum.split_at_mut(wraps.len());
                for (part, added) in [(low, wraps), (high, stays)] {
                    part.iter_mut().zip(added).for_each(|(sum, added)| *sum += added);
                }
            }
            sum.iter().map(|height| height * height).sum::<f32>()
        };
        // Each step rotates the last piece's histogram by half a bin.
        let step = 0.5 / BINS as f64 / beats.last().map_or(1.0, |beats| beats.max(1.0));
        let changes = (0..=(reach / step) as u32)
            .flat_map(|n| [1.0, -1.0].map(|way| way * f64::from(n) * step));
        // Of equals the first wins, which is the smallest change.
        let tried = changes.map(|change| (change, sharpness(change)));
        let sharpest = tried.min_by(|(_, a), (_, b)| b.total_cmp(a));
        bpm * (1.0 + sharpest.map_or(0.0, |(change, _)| change))
    })
}

/// When the first beat comes, in seconds: after any silence, and on the kick's turn if it has one.
pub fn first_beat(onsets: &Onsets, bpm: f64) -> f64 {
    let (beat_seconds, beats_per_frame) = (60.0 / bpm, bpm / 60.0 / onsets.per_second);
    let peaks = |values| -> Histogram {
        let sum = all_folded(onsets, values, beats_per_frame);
        let tallest = sum.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        sum.map(|height| height / tallest)
    };
    let (any, punch) = (peaks(|it| &it.any), peaks(|it| &it.punch));
    let earliest = onsets.first_sound as f64 / onsets.per_second - NEAR_SECONDS;
    let wait =
        |bin: usize| (bin as f64 / BINS as f64 * beat_seconds - earliest).rem_euclid(beat_seconds);
    let height = |bin: usize| {
        let favour = if wait(bin) < 2.0 * NEAR_SECONDS { OPENING_FAVOUR } else { 1.0 };
        (any[bin] + punch[bin]) * favour
    };
    let tallest = (0..BINS).max_by(|&a, &b| height(a).total_cmp(&height(b))).unwrap_or(0);
    let first = earliest + wait(tallest);
    let upbeat = if kick_is_on_next_beat(onsets, bpm, first) { beat_seconds } else { 0.0 };
    first + upbeat - LATENCY / onsets.per_second
}

/// On a histogram that wraps once in two beats, the kick's turn and the snare's lie opposite.
fn kick_is_on_next_beat(onsets: &Onsets, bpm: f64, seconds: f64) -> bool {
    let turns_per_second = bpm / 120.0;
    let heights = |values| {
        let histogram = all_folded(onsets, values, turns_per_second / onsets.per_second);
        [0.0, 0.5].map(|turn| {
            let from = bin_of(seconds * turns_per_second + turn) + BINS - PEAK_REACH;
            (from..=from + 2 * PEAK_REACH).map(|bin| histogram[bin % BINS]).sum::<f32>()
        })
    };
    let ([kick, next_kick], [all, next_all]) = (heights(|it| &it.kick), heights(|it| &it.punch));
    next_kick - kick > KICK_LEAD * (all + next_all).abs()
}

fn all_folded(onsets: &Onsets, values: fn(&Excerpt) -> &[f32], turns_per_frame: f64) -> Histogram {
    let fold = |it: &Excerpt| folded(it.start, values(it), turns_per_frame);
    let histograms: Vec<_> = onsets.excerpts.iter().map(fold).collect();
    array::from_fn(|bin| histograms.iter().map(|histogram| histogram[bin]).sum())
}

/// Each value is spread over its bin and the two beside it.
fn folded(start: f64, values: &[f32], beats_per_frame: f64) -> Histogram {
    let mut histogram = [0.0; BINS];
    for (at, value) in values.iter().enumerate() {
        histogram[bin_of((start + at as f64) * beats_per_frame)] += value;
    }
    array::from_fn(|at| {
        histogram[(at + BINS - 1) % BINS] + 2.0 * histogram[at] + histogram[(at + 1) % BINS]
    })
}

fn bin_of(beats: f64) -> usize {
    ((beats * BINS as f64).round() as i64).rem_euclid(BINS as i64) as usize
}
