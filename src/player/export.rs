//! The export loop: frames at exact times, as fast as they can be made.

use anyhow::Result;

use super::Show;
use crate::math::Time;
use crate::output::Recorder;

/// Which frames an export has.
#[derive(Clone, Copy, Debug)]
pub struct Export {
    pub start: Time,
    /// The length of the result, in seconds.
    pub duration: f64,
    pub speed: f64,
    pub fps: u32,
}

impl Export {
    pub fn frames(&self) -> u64 {
        ((self.duration * f64::from(self.fps)).round() as u64).max(1)
    }

    /// The show time of a frame.
    pub fn time_of(&self, frame: u64) -> Time {
        self.start + Time::from_seconds(self.speed * frame as f64 / f64::from(self.fps))
    }

    pub fn run(&self, mut show: Show, mut recorder: Box<dyn Recorder>) -> Result<()> {
        for frame in 0..self.frames() {
            show.playhead.seek(self.time_of(frame));
            recorder.record(show.render()?)?;
        }
        recorder.finish()
    }
}
