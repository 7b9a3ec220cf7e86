//! Beat tracking: finds a recording's tempo and its first beat.
//!
//! `onsets` finds where notes begin, and `tempo` estimates their tempo. The onsets are then folded
//! into a phase histogram that wraps once a beat. At the right tempo they pile up in a few sharp
//! peaks, and at a wrong one they smear. The tallest peak is the beat.

mod autocorrelation;
mod grid;
mod onsets;
mod stft;
mod tempo;
#[cfg(test)]
mod tests;

use mode13h_core::math::Time;
use onsets::Onsets;

use super::recording::Recording;
use super::steady_beat::SteadyBeat;

/// Onsets that stand out less than this are only the ripple of a steady sound.
const LEAST_LIVELINESS: f32 = 0.03;
/// A beat is clear if it is this regular.
const LEAST_REGULARITY: f64 = 0.1;
/// A few beats can be regular by chance, so the regularity times the root of their count has to
/// reach this too.
const LEAST_EVIDENCE: f64 = 1.0;
/// A tempo is rounded as far as it can be without moving the last beat by this many seconds.
const DRIFT_SECONDS: f64 = 0.006;
/// A first beat of zero is a tempo alone, which wouldn't meet the tune again when it repeats.
const EARLIEST_SECONDS: f64 = 0.001;

/// Both numbers are round enough to be printed and read back unchanged.
pub fn find(recording: &Recording) -> Option<SteadyBeat> {
    let onsets = Onsets::of(recording);
    let guess = tempo::guess(&onsets, recording.tags.bpm)?;
    let beats = onsets.frames() as f64 / onsets.per_second * guess.bpm / 60.0;
    let is_clear = onsets.liveliness >= LEAST_LIVELINESS
        && guess.regularity >= LEAST_REGULARITY
        && guess.regularity * beats.sqrt() >= LEAST_EVIDENCE;
    is_clear.then(|| {
        let bpm = rounded(grid::exact_bpm(&onsets, guess.bpm), recording.length());
        let seconds = (grid::first_beat(&onsets, bpm) * 1000.0).round() / 1000.0;
        SteadyBeat { bpm, first_beat: Time::from_seconds(seconds.max(EARLIEST_SECONDS)) }
    })
}

fn rounded(bpm: f64, length: Time) -> f64 {
    let scales = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5];
    let mut roundings = scales.into_iter().map(|scale| (bpm * scale).round() / scale);
    let is_near = |round: &f64| (round / bpm - 1.0).abs() * length.seconds() < DRIFT_SECONDS;
    roundings.find(is_near).unwrap_or(bpm)
}
