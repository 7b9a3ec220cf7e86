//! The values of a running layer's movable options, over all of its time.
//!
//! Nothing is worked out until it is asked for, so a value that no one reads costs nothing, and a
//! seek needn't listen to the music on its way.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use mode13h_core::math::Time;
use mode13h_script::{Moment, Motion};

use super::DialRange;
use super::values::Values;

#[derive(Clone, Debug, Default)]
pub struct Tracks(Vec<Track>);

#[derive(Debug)]
struct Track {
    name: &'static str,
    travel: DialRange,
    /// There is one, and then another for each later part that sets the option anew.
    stretches: Vec<Stretch>,
    sum: Mutex<Sum>,
}

/// A motion that takes over at some show time.
#[derive(Clone, Debug)]
struct Stretch {
    motion: Arc<Motion>,
    began: Time,
    stay: Time,
}

/// How far an integral has been worked out.
#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    ticks: u64,
    /// The sum of the value at the start of each of those ticks.
    total: f64,
}

impl Tracks {
    /// A track for each movable option, for a layer that starts at the show time `began`.
    pub fn new(values: &Values, began: Time, stay: Time) -> Result<Self> {
        let empty =
            |(name, travel)| Track { name, travel, stretches: Vec::new(), sum: Mutex::default() };
        let mut tracks = Self(values.dials().map(empty).collect());
        tracks.set_anew(values, |_| true, began, stay)?;
        Ok(tracks)
    }

    /// From `began` on, the options that `is_set` picks follow these values.
    pub fn set_anew(
        &mut self,
        values: &Values,
        is_set: impl Fn(&str) -> bool,
        began: Time,
        stay: Time,
    ) -> Result<()> {
        for track in self.0.iter_mut().filter(|track| is_set(track.name)) {
            let motion = values.read(track.name, |given| track.travel.motion(&given.text))?;
            track.stretches.push(Stretch { motion: motion.into(), began, stay });
        }
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|track| track.name == name)
    }

    pub fn value(&self, track: usize, moment: &Moment) -> f32 {
        self.0.get(track).map_or(0.0, |track| track.at(moment))
    }

    /// The options that aren't plain numbers at this moment, each with its track.
    pub fn moving(&self, moment: &Moment) -> impl Iterator<Item = (&'static str, usize)> {
        let moves =
            |track: &Track| track.stretch(moment).is_some_and(|s| s.motion.as_constant().is_none());
        (0..)
            .zip(&self.0)
            .filter_map(move |(place, track)| moves(track).then_some((track.name, place)))
    }

    /// The value is sampled at each tick, so the result is the same at every frame rate.
    pub fn integral(&self, track: usize, moment: &Moment) -> f64 {
        let Some(track) = self.0.get(track) else { return 0.0 };
        if matches!(&track.stretches[..], [only] if only.motion.as_constant().is_some()) {
            return moment.seconds() * f64::from(track.at(moment));
        }
        let (ticks, since_tick) = (moment.now - moment.began).div_rem(Time::from_ticks(1));
        let mut sum = track.sum();
        if sum.ticks > ticks {
            *sum = Sum::default();
        }
        while sum.ticks < ticks {
            sum.total += track.at_tick(sum.ticks, moment);
            sum.ticks += 1;
        }
        sum.total * Time::from_ticks(1).seconds()
            + track.at_tick(ticks, moment) * since_tick.seconds()
    }

    /// Brings the integrals up to a moment at once, as if each value had always been what it is then.
    pub fn leap_to(&self, moment: &Moment) {
        let ticks = (moment.now - moment.began).ticks();
        for track in &self.0 {
            let mut sum = track.sum();
            sum.total += f64::from(track.at(moment)) * ticks.saturating_sub(sum.ticks) as f64;
            sum.ticks = sum.ticks.max(ticks);
        }
    }
}

impl Track {
    fn stretch(&self, moment: &Moment) -> Option<&Stretch> {
        let begun = self.stretches.partition_point(|stretch| stretch.began <= moment.now);
        self.stretches.get(begun.saturating_sub(1))
    }

    fn at(&self, moment: &Moment) -> f32 {
        let value =
            |&Stretch { ref motion, began, stay }| motion.at(&Moment { began, stay, ..*moment });
        self.travel.hold(self.stretch(moment).map_or(f64::NAN, value))
    }

    fn at_tick(&self, tick: u64, moment: &Moment) -> f64 {
        self.at(&Moment { now: moment.began + Time::from_ticks(tick), ..*moment }).into()
    }

    fn sum(&self) -> MutexGuard<'_, Sum> {
        self.sum.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Track {
    fn clone(&self) -> Self {
        Self { stretches: self.stretches.clone(), sum: Mutex::new(*self.sum()), ..*self }
    }
}
