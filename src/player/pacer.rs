//! When live frames are due.

use std::time::{Duration, Instant};

/// Being later than this is a stall: its time is dropped, not raced through.
const STALL: Duration = Duration::from_millis(150);

/// Deadlines at whole periods, so that lateness doesn't add up and motion comes in even steps.
pub struct Pacer {
    period: Duration,
    due: Instant,
}

impl Pacer {
    pub fn new(fps: u32, now: Instant) -> Self {
        let period = Duration::from_secs(1) / fps.max(1);
        Self { period, due: now + period }
    }

    /// How long until the next frame.
    pub fn wait(&self, now: Instant) -> Duration {
        self.due.saturating_duration_since(now)
    }

    /// When the last frame was due: the instant that the show's time stands for.
    pub fn last_due(&self) -> Instant {
        self.due - self.period
    }

    /// If a frame is due, how much time it moves on by.
    pub fn take_frame(&mut self, now: Instant) -> Option<Duration> {
        let late = now.checked_duration_since(self.due)?;
        if late > STALL {
            self.due = now + self.period;
            return Some(self.period);
        }
        let step = self.period * (1 + late.div_duration_f32(self.period) as u32);
        self.due += step;
        Some(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_frames_keep_time_and_stalls_drop_it() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut pacer = Pacer::new(50, start);
        let steps = [19, 23, 40, 105, 9000].map(|at| pacer.take_frame(start + ms(at)));
        assert_eq!(steps, [None, Some(ms(20)), Some(ms(20)), Some(ms(60)), Some(ms(20))]);
        assert_eq!(pacer.wait(start + ms(9005)), ms(15));
    }
}
