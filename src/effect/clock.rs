//! The time, as an effect sees it.

use crate::math::{Time, exp};
use crate::music::{Soundtrack, Tune};

/// The instant that is being ticked or drawn.
#[derive(Clone, Debug)]
pub struct Clock {
    part: Time,
    show: Time,
    soundtrack: Soundtrack,
}

impl Clock {
    pub(crate) fn new(part: Time, show: Time, soundtrack: &Soundtrack) -> Self {
        Self { part, show, soundtrack: soundtrack.clone() }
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
        self.soundtrack.beat_at(self.show)
    }

    /// Jumps to 1 once in so many `beats`, and dies away to 0 before the next.
    pub fn pulse(&self, beats: f64) -> f32 {
        let since = crate::math::phase(self.beat(), beats);
        exp(-3.0 * since) * (1.0 - since)
    }

    /// How many channels the music has notes on. Only a tracker module has any.
    pub fn channels(&self) -> usize {
        self.soundtrack.tune().and_then(|tune| tune.score()).map_or(0, |score| score.channels())
    }

    /// Seconds since a note began on a channel, counted from 0; nothing if none has yet. In a tick,
    /// less than a seventieth means that it was just struck.
    pub fn since_note(&self, channel: usize) -> Option<f32> {
        let (tune, now) = self.playing(Time::ZERO)?;
        Some((now - tune.score()?.last_strike(channel, now)?).seconds() as f32)
    }

    /// The tune, and how far it had got so long ago.
    pub(super) fn playing(&self, ago: Time) -> Option<(&Tune, Time)> {
        self.soundtrack.playing_at(self.show - ago).filter(|_| ago <= self.show)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::File;
    use crate::music::testing;

    #[test]
    fn notes_go_by_the_shows_time_and_not_the_parts() {
        // Row 8 is at 0.96 s.
        let tune = Tune::read(&File::from_bytes("a.mod", testing::module(1, &[8], &[]))).unwrap();
        let soundtrack = Soundtrack::new(Some(tune.into()), None);
        let clock = |seconds| Clock::new(Time::ZERO, Time::from_seconds(seconds), &soundtrack);
        assert_eq!((clock(0.0).channels(), clock(0.9).since_note(0)), (4, None));
        assert_eq!(
            [0, 1, 99].map(|channel| clock(1.46).since_note(channel)),
            [Some(0.5), None, None]
        );
    }
}
