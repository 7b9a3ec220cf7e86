//! A show's music, laid along show time.

use std::fmt;
use std::sync::Arc;

use super::Tune;
use crate::math::Time;

pub const BEATS_PER_BAR: f64 = 4.0;
const DEFAULT_BPM: f64 = 120.0;
/// A lap that ends this near to the tune's end ends with it.
const NEAR_ENOUGH: Time = Time::from_seconds(0.03);

/// A tune that repeats for ever, or just a steady beat.
#[derive(Clone, Default)]
pub struct Soundtrack {
    tune: Option<Arc<Tune>>,
    /// The tempo, unless the tune has a score.
    bpm: Option<f64>,
    /// How often it starts again, wherever it has got to.
    lap: Option<Time>,
}

/// One playing of the tune from its beginning, in show time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pass {
    pub start: Time,
    pub end: Time,
    /// Whether the lap is over before the tune is.
    pub is_cut: bool,
}

impl Soundtrack {
    pub fn new(tune: Option<Arc<Tune>>, bpm: Option<f64>) -> Self {
        Self { tune, bpm, lap: None }
    }

    #[must_use]
    pub fn restarting_every(self, lap: Time) -> Self {
        Self { lap: Some(lap), ..self }
    }

    pub fn tune(&self) -> Option<&Arc<Tune>> {
        self.tune.as_ref()
    }

    /// The tempo that was asked for.
    pub fn bpm(&self) -> Option<f64> {
        self.bpm
    }

    /// The count goes on from lap to lap, and each lap begins on a bar.
    pub fn beat_at(&self, time: Time) -> f64 {
        let Some(lap) = self.lap else { return self.beat_in_lap(time) };
        let (laps, time) = time.div_rem(lap);
        let bars = (self.beat_in_lap(lap) / BEATS_PER_BAR - 1e-6).ceil();
        laps as f64 * bars * BEATS_PER_BAR + self.beat_in_lap(time)
    }

    /// How long so many bars last from `start`, in the first lap.
    pub fn length_of(&self, bars: f64, start: Time) -> Time {
        let beats = bars * BEATS_PER_BAR;
        match self.tune.as_deref().and_then(Tune::score) {
            Some(score) => score.time_of(score.beat_at(start) + beats) - start,
            None => Time::from_seconds(beats / self.steady_beats_per_second()),
        }
    }

    /// The pass that a moment lies in. Without a tune there are none.
    pub fn pass_at(&self, time: Time) -> Option<Pass> {
        let length = self.tune.as_ref()?.length();
        let in_lap = self.lap.map_or(time, |lap| time.div_rem(lap).1);
        let start = time - in_lap.div_rem(length).1;
        let (end, lap_end) = (start + length, self.lap.map(|lap| time - in_lap + lap));
        Some(match lap_end {
            Some(lap_end) if lap_end < end => {
                Pass { start, end: lap_end, is_cut: end - lap_end > NEAR_ENOUGH }
            }
            _ => Pass { start, end, is_cut: false },
        })
    }

    /// The tune, and how far it has got.
    pub fn playing_at(&self, time: Time) -> Option<(&Tune, Time)> {
        Some((self.tune.as_deref()?, time - self.pass_at(time)?.start))
    }

    fn beat_in_lap(&self, time: Time) -> f64 {
        match self.tune.as_deref().and_then(Tune::score) {
            Some(score) => score.beat_at(time),
            None => time.seconds() * self.steady_beats_per_second(),
        }
    }

    fn steady_beats_per_second(&self) -> f64 {
        self.bpm.unwrap_or(DEFAULT_BPM) / 60.0
    }
}

impl fmt::Debug for Soundtrack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let title = self.tune.as_deref().map(Tune::title);
        formatter.debug_tuple("Soundtrack").field(&title).field(&self.bpm).field(&self.lap).finish()
    }
}
