//! Audio-video sync: a buffer of mixed sound on its way to the device, and which of it is due.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use mode13h_audio::{Declick, RATE, SILENCE, Sample};
use mode13h_core::math::Time;

const fn milliseconds(count: u64) -> u64 {
    count * RATE as u64 / 1000
}

/// Sound and picture that stay further apart than this are brought together with a jump.
const TOLERANCE: u64 = milliseconds(35);
const AHEAD: u64 = milliseconds(400);
/// Played sound is kept, since the show falls back after a stall.
const BEHIND: u64 = milliseconds(2000);
/// Up to here, mixing on is as quick as seeking.
const MAX_CATCH_UP: u64 = milliseconds(10_000);
/// A show that hasn't been heard from for this long is stuck. The slowest frame rate is 1.
const STALE: Duration = Duration::from_millis(1500);

/// Positions are in samples from the start of the show.
#[derive(Default)]
pub struct Queue {
    /// Where the show was last seen, and when.
    show: Option<(u64, Instant)>,
    samples: VecDeque<Sample>,
    first: u64,
    /// What the device gets next, while it is in sync.
    cursor: Option<u64>,
    /// By how much the cursor leads the show. It is an average, since devices pull in bursts.
    drift: f64,
    was_silent: bool,
    declick: Declick,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Need {
    More,
    Seek(u64),
}

impl Queue {
    /// Says whether the show has jumped.
    pub fn follow(&mut self, position: Time, instant: Instant) -> bool {
        let expected = self.due(instant);
        self.show = Some((position.samples(RATE), instant));
        let gap = expected.zip(self.due(instant)).map(|(old, new)| old.abs_diff(new));
        let has_jumped = gap.is_none_or(|gap| gap > milliseconds(2));
        self.cursor.take_if(|_| has_jumped);
        has_jumped
    }

    /// What the mixer should do next, if anything.
    pub fn need(&self, now: Instant) -> Option<Need> {
        let (due, end) = (self.due(now)?, self.first + self.samples.len() as u64);
        if due < self.first || due > end + MAX_CATCH_UP {
            return Some(Need::Seek(due.saturating_sub(TOLERANCE)));
        }
        (end < due + AHEAD).then_some(Need::More)
    }

    pub fn restart_at(&mut self, position: u64) {
        self.samples.clear();
        self.first = position;
    }

    pub fn push(&mut self, samples: &[Sample]) {
        self.samples.extend(samples);
        let old = self.samples.len().saturating_sub((BEHIND + AHEAD) as usize);
        self.samples.drain(..old);
        self.first += old as u64;
    }

    /// What hasn't been mixed in time is left out, so that the rest isn't late.
    pub fn pull(&mut self, samples: &mut [Sample], heard_at: Instant, is_on: bool) {
        let start = self.keep_in_sync(self.due(heard_at).filter(|_| is_on), samples.len());
        for (sample, offset) in samples.iter_mut().zip(0..) {
            let place = start.and_then(|start| (start + offset).checked_sub(self.first));
            let mixed = place.and_then(|place| self.samples.get(usize::try_from(place).ok()?));
            if std::mem::replace(&mut self.was_silent, mixed.is_none()) != mixed.is_none() {
                self.declick.jump();
            }
            *sample = self.declick.pass(mixed.copied().unwrap_or(SILENCE));
        }
    }

    /// Moves the cursor on by `count`, and says where it was.
    fn keep_in_sync(&mut self, due: Option<u64>, count: usize) -> Option<u64> {
        let cursor = self.cursor.take();
        let due = due?;
        let in_sync = cursor.filter(|&cursor| {
            let weight = (count as f64 / f64::from(RATE)).min(1.0);
            self.drift += (cursor as f64 - due as f64 - self.drift) * weight;
            self.drift.abs() <= TOLERANCE as f64
        });
        if in_sync.is_none() {
            self.drift = 0.0;
            self.declick.jump();
        }
        let start = in_sync.unwrap_or(due);
        self.cursor = Some(start + count as u64);
        Some(start)
    }

    fn due(&self, now: Instant) -> Option<u64> {
        let (position, seen) = self.show?;
        let since = Some(now.saturating_duration_since(seen)).filter(|since| *since < STALE)?;
        Some(position + Time::from(since).samples(RATE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a show, a mixer and a device for so many hundredths of a second. The sound is a count
    /// of those, so what is heard in each tells where it came from.
    fn heard(steps: u64, show: fn(u64) -> Option<u64>, pulled: fn(u64) -> usize) -> Vec<i16> {
        let (mut queue, began, mut mixed) = (Queue::default(), Instant::now(), 0);
        let step = |step| {
            let now = began + Duration::from_millis(step * 10);
            if let Some(position) = show(step) {
                queue.follow(Time::from_samples(position * 441, RATE), now);
            }
            while let Some(need) = queue.need(now) {
                match need {
                    Need::Seek(position) => queue.restart_at(position),
                    Need::More => queue.push(&[[(mixed / 441) as i16; 2]]),
                }
                mixed = queue.first + queue.samples.len() as u64;
            }
            let mut samples = vec![SILENCE; pulled(step)];
            queue.pull(&mut samples, now + Duration::from_millis(15), true);
            samples.last().map_or(0, |sample| sample[0])
        };
        (0..steps).map(step).collect()
    }

    #[test]
    fn sound_follows_the_show_forward_and_back_and_stops_when_that_is_stuck() {
        let show = |step| match step {
            ..100 => Some(step),
            100..200 => Some(step + 5000),
            200..300 => Some(step - 150),
            _ => None,
        };
        let heard = heard(500, show, |_| 441);
        assert_eq!([99, 110, 210, 440, 460].map(|step| heard[step]), [101, 5112, 62, 292, 0]);
    }

    #[test]
    fn bursts_cause_no_jump_but_a_slow_device_does() {
        let bursty = heard(900, Some, |step| if step % 5 == 0 { 5 * 441 } else { 0 });
        assert!((0..900).step_by(5).all(|step| bursty[step] == step as i16 + 6));
        let slow = heard(3000, Some, |_| 439);
        assert!((0..3000).all(|step| slow[step].abs_diff(step as i16 + 2) <= 4));
    }
}
