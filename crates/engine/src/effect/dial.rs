//! The handle through which an effect reads a number that moves.

use super::Clock;

/// A [movable](super::option::Number::movable) option, from [`Setup::dial`](super::Setup::dial).
///
/// It holds no value: the clock brings those. Read it once in each tick or frame, not for each pixel.
#[derive(Clone, Copy, Debug)]
pub struct Dial {
    /// Its place among its layer's tracks.
    pub(super) track: usize,
}

impl Dial {
    /// Its value now, which is always a number within the option's range.
    pub fn at(self, clock: &Clock) -> f32 {
        clock.tracks().value(self.track, &clock.moment())
    }

    /// Its value summed over the layer's seconds so far: a distance, if it is a speed. This never
    /// jumps, however the value does. For a constant it is exactly the seconds times the value.
    pub fn integral(self, clock: &Clock) -> f64 {
        clock.tracks().integral(self.track, &clock.moment())
    }
}
