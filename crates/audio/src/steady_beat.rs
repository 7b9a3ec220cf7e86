//! The beat of a recording, or of a show without music: one tempo, from some moment on.

use mode13h_core::math::Time;

/// All music is counted in 4/4 time.
pub const BEATS_PER_BAR: f64 = 4.0;
/// The tempo when none is given or found.
pub const DEFAULT_BPM: f64 = 120.0;
/// A recording may ring on for this many beats after its last bar without beginning another.
const RING_BEATS: f64 = 0.5;
/// A count that falls this far short of a whole number has only been rounded down.
pub const ROUNDING: f64 = 1e-6;

/// A beat grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SteadyBeat {
    /// Beats a minute.
    pub bpm: f64,
    /// The count stays at 0 until this moment.
    pub first_beat: Time,
}

impl SteadyBeat {
    /// `tune_length` is how often the music repeats, if there is any.
    pub fn beat_at(self, time: Time, tune_length: Option<Time>) -> f64 {
        let Some((length, beats)) = self.repeat(tune_length) else { return self.count(time) };
        let (repeats, time) = time.div_rem(length);
        repeats as f64 * beats + self.count(time).min(beats)
    }

    /// The inverse of [`beat_at`](Self::beat_at).
    pub fn time_of(self, beat: f64, tune_length: Option<Time>) -> Time {
        let once = |beat: f64| self.first_beat + Time::from_seconds(beat / self.per_second());
        let Some((length, beats)) = self.repeat(tune_length) else { return once(beat) };
        let repeats = ((beat + ROUNDING) / beats).floor();
        length * repeats as u64 + once(beat - repeats * beats).min(length)
    }

    /// A count that was laid on a tune's first beat has to meet it again whenever the tune repeats,
    /// and does so with a new bar. This gives the time and the beats from one repeat to the next.
    /// A tempo alone just runs on.
    fn repeat(self, tune_length: Option<Time>) -> Option<(Time, f64)> {
        let length = tune_length.filter(|_| self.first_beat > Time::ZERO)?;
        let bars = ((self.count(length) - RING_BEATS) / BEATS_PER_BAR).ceil();
        (bars > 0.0).then_some((length, bars * BEATS_PER_BAR))
    }

    fn count(self, time: Time) -> f64 {
        (time - self.first_beat).seconds() * self.per_second()
    }

    fn per_second(self) -> f64 {
        self.bpm / 60.0
    }
}
