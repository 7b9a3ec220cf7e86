//! When each frame of an animation shows.

use std::time::Duration;

/// Browsers take a delay of this or less to mean the usual one, and files count on that.
const NO_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default)]
pub struct Timing {
    /// Each frame gives way to the next this many microseconds after the start.
    ends: Vec<u64>,
    /// After this many plays the last frame stays. With none, the animation loops for ever.
    plays: Option<u32>,
}

impl Timing {
    pub fn new(plays: Option<u32>) -> Self {
        Self { ends: Vec::new(), plays }
    }

    pub fn add_frame(&mut self, delay: Duration) {
        let delay = if delay <= NO_DELAY { USUAL_DELAY } else { delay };
        self.ends.push(self.microseconds() + delay.as_micros() as u64);
    }

    pub fn frames(&self) -> usize {
        self.ends.len()
    }

    /// How long one play lasts.
    pub fn seconds(&self) -> f64 {
        self.microseconds() as f64 / 1e6
    }

    pub fn frame_at(&self, seconds: f64) -> usize {
        let (now, length) = ((seconds * 1e6).round() as u64, self.microseconds().max(1));
        let is_over = self.plays.is_some_and(|plays| now / length >= plays.into());
        let within = if is_over { length - 1 } else { now % length };
        self.ends.partition_point(|&end| end <= within)
    }

    /// The timing once each group of `step` frames has become one. A play lasts as long as before.
    pub fn thinned(&self, step: usize) -> Self {
        let ends = self.ends.chunks(step).filter_map(<[u64]>::last).copied().collect();
        Self { ends, plays: self.plays }
    }

    fn microseconds(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(plays: Option<u32>) -> Timing {
        let mut timing = Timing::new(plays);
        for delay in [0, 400, 500] {
            timing.add_frame(Duration::from_millis(delay));
        }
        timing
    }

    #[test]
    fn frames_come_in_turn_until_the_plays_run_out() {
        let times = [0.0, 0.099, 0.1, 0.5, 1.0, 2.0, 2_592_000.1];
        assert_eq!(times.map(|time| timing(None).frame_at(time)), [0, 0, 1, 2, 0, 0, 1]);
        assert_eq!(times.map(|time| timing(Some(2)).frame_at(time)), [0, 0, 1, 2, 0, 2, 2]);
        assert_eq!(times.map(|time| timing(None).thinned(2).frame_at(time)), [0, 0, 0, 1, 0, 0, 0]);
        assert_eq!(Timing::default().frame_at(5.0), 0);
    }
}
