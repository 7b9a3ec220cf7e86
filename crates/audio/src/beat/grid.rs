//! Lays a steady beat on the onsets.
//!
//! Wind the onsets round a wheel that turns once a beat. At the right tempo they pile up in a few
//! sharp heaps, and at a wrong one they smear. The tallest heap is the beat.

use std::array;

use super::ear::LATENESS;
use super::onsets::{Excerpt, Onsets};

/// A wheel has this many places round it.
const PLACES: usize = 96;
/// A tempo is sought within these shares of the guess, and then of what that gave.
const SEARCHES: [f64; 2] = [0.004, 0.0005];
/// While the tempo is sought, the onsets are wound in about this many pieces.
const PIECES: usize = 24;
/// Music mostly begins on a beat, so a heap there counts for this many times its height.
const OPENING_FAVOUR: f32 = 1.6;
/// A beat that is this many seconds from the first sound is on it.
const NEAR_SECONDS: f64 = 0.04;
/// A drum's heap spreads this many places to each side.
const HEAP_REACH: usize = 3;
/// The kick has a turn of its own if it leads there by this share of all that both turns hold.
const KICK_LEAD: f32 = 0.2;

type Wheel = [f32; PLACES];

/// The tempo near to `bpm` at which the heaps are sharpest.
pub fn exact_bpm(onsets: &Onsets, bpm: f64) -> f64 {
    let piece_length = onsets.slices().div_ceil(PIECES).max(1);
    SEARCHES.into_iter().fold(bpm, |bpm, reach| {
        let beats_per_slice = bpm / 60.0 / onsets.per_second;
        // A piece is too short to smear much, so another tempo only turns its whole wheel.
        let (mut wheels, mut beats) = (Vec::new(), Vec::new());
        for excerpt in &onsets.excerpts {
            for (number, piece) in excerpt.any.chunks(piece_length).enumerate() {
                let start = excerpt.start + (number * piece_length) as f64;
                wheels.push(wound(start, piece, beats_per_slice));
                beats.push((start + piece.len() as f64 / 2.0) * beats_per_slice);
            }
        }
        let sharpness = |change: f64| {
            let mut sum = [0.0; PLACES];
            for (wheel, beats) in wheels.iter().zip(&beats) {
                let (stays, wraps) = wheel.split_at(PLACES - place_of(beats * change));
                let (low, high) = sum.split_at_mut(wraps.len());
                for (part, added) in [(low, wraps), (high, stays)] {
                    part.iter_mut().zip(added).for_each(|(sum, added)| *sum += added);
                }
            }
            sum.iter().map(|height| height * height).sum::<f32>()
        };
        // Each step turns the last piece's wheel by half a place.
        let step = 0.5 / PLACES as f64 / beats.last().map_or(1.0, |beats| beats.max(1.0));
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
    let (beat_seconds, beats_per_slice) = (60.0 / bpm, bpm / 60.0 / onsets.per_second);
    let heaps = |values| -> Wheel {
        let sum = all_wound(onsets, values, beats_per_slice);
        let tallest = sum.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        sum.map(|height| height / tallest)
    };
    let (any, punch) = (heaps(|it| &it.any), heaps(|it| &it.punch));
    let earliest = onsets.first_sound as f64 / onsets.per_second - NEAR_SECONDS;
    let wait = |place: usize| {
        (place as f64 / PLACES as f64 * beat_seconds - earliest).rem_euclid(beat_seconds)
    };
    let height = |place: usize| {
        let favour = if wait(place) < 2.0 * NEAR_SECONDS { OPENING_FAVOUR } else { 1.0 };
        (any[place] + punch[place]) * favour
    };
    let tallest = (0..PLACES).max_by(|&a, &b| height(a).total_cmp(&height(b))).unwrap_or(0);
    let first = earliest + wait(tallest);
    let upbeat = if kick_is_on_next_beat(onsets, bpm, first) { beat_seconds } else { 0.0 };
    first + upbeat - LATENESS / onsets.per_second
}

/// On a wheel that turns once in two beats, the kick's turn and the snare's lie opposite.
fn kick_is_on_next_beat(onsets: &Onsets, bpm: f64, seconds: f64) -> bool {
    let turns_per_second = bpm / 120.0;
    let heights = |values| {
        let wheel = all_wound(onsets, values, turns_per_second / onsets.per_second);
        [0.0, 0.5].map(|turn| {
            let from = place_of(seconds * turns_per_second + turn) + PLACES - HEAP_REACH;
            (from..=from + 2 * HEAP_REACH).map(|place| wheel[place % PLACES]).sum::<f32>()
        })
    };
    let ([kick, next_kick], [all, next_all]) = (heights(|it| &it.kick), heights(|it| &it.punch));
    next_kick - kick > KICK_LEAD * (all + next_all).abs()
}

fn all_wound(onsets: &Onsets, values: fn(&Excerpt) -> &[f32], turns_per_slice: f64) -> Wheel {
    let wind = |it: &Excerpt| wound(it.start, values(it), turns_per_slice);
    let wheels: Vec<_> = onsets.excerpts.iter().map(wind).collect();
    array::from_fn(|place| wheels.iter().map(|wheel| wheel[place]).sum())
}

/// Each value is spread over its place and the two beside it.
fn wound(start: f64, values: &[f32], beats_per_slice: f64) -> Wheel {
    let mut wheel = [0.0; PLACES];
    for (at, value) in values.iter().enumerate() {
        wheel[place_of((start + at as f64) * beats_per_slice)] += value;
    }
    array::from_fn(|at| {
        wheel[(at + PLACES - 1) % PLACES] + 2.0 * wheel[at] + wheel[(at + 1) % PLACES]
    })
}

fn place_of(beats: f64) -> usize {
    ((beats * PLACES as f64).round() as i64).rem_euclid(PLACES as i64) as usize
}
