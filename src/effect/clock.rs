//! The time, as an effect sees it.

use crate::math::{Time, exp};

/// The tempo of a show that has no music.
const STEADY_BEATS_PER_SECOND: f64 = 2.0;

/// The instant that is being ticked or drawn.
#[derive(Clone, Debug)]
pub struct Clock {
    part: Time,
    music: Time,
}

impl Clock {
    pub(crate) fn new(part: Time, music: Time) -> Self {
        Self { part, music }
    }

    /// Seconds since this part began. Keep it `f64` until it has been through
    /// [`wave`](crate::math::wave) or the like: a show may run for weeks.
    pub fn seconds(&self) -> f64 {
        self.part.seconds()
    }

    /// Ticks since this part began; 1 during the first [`tick`](super::Effect::tick).
    pub fn ticks(&self) -> u64 {
        self.part.ticks()
    }

    /// Seconds since the last tick. Moving a simulation on by this much as it is drawn keeps it
    /// smooth at frame rates other than 70.
    pub fn since_tick(&self) -> f32 {
        (self.part - Time::from_ticks(self.ticks())).seconds() as f32
    }

    /// Beats since the music began, with their fraction; four make a bar. Without music there are
    /// two a second.
    pub fn beat(&self) -> f64 {
        self.music.seconds() * STEADY_BEATS_PER_SECOND
    }

    /// Jumps to 1 once in so many `beats`, and dies away to 0 before the next.
    pub fn pulse(&self, beats: f64) -> f32 {
        let since = crate::math::phase(self.beat(), beats);
        exp(-3.0 * since) * (1.0 - since)
    }
}
