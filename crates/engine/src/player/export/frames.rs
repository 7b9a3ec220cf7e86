//! The moments that an export shows.

use mode13h_core::math::Time;

use super::excerpt::Excerpt;

/// Which frames an export has.
#[derive(Clone, Copy, Debug)]
pub struct Export {
    pub start: Time,
    /// The length of the result, in seconds.
    pub duration: f64,
    pub speed: f64,
    pub fps: u32,
    /// Whether its end dissolves into its beginning.
    pub looped: bool,
}

impl Export {
    pub fn frames(&self) -> u64 {
        ((self.duration * f64::from(self.fps)).round() as u64).max(1)
    }

    /// The show time of a frame.
    pub fn time_of(&self, frame: u64) -> Time {
        self.start + self.span(frame)
    }

    /// How much show time passes in so many frames.
    pub fn span(&self, frames: u64) -> Time {
        Time::from_seconds(self.speed * frames as f64 / f64::from(self.fps))
    }

    /// How long a frame is seen for.
    pub fn frame_length(&self) -> Time {
        Time::from_seconds(1.0 / f64::from(self.fps))
    }

    /// The sound that goes with its frames.
    pub fn excerpt(&self) -> Excerpt {
        let (length, slack) = (self.span(self.frames()), self.span(1));
        Excerpt { start: self.start, length, slack, looped: self.looped }
    }
}
