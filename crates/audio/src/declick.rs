//! Smooths over a jump in the sound, which would be heard as a click.

use super::sample::Sample;

/// A step shrinks to a third in 2 ms.
const DECAY: f32 = 0.988;

/// A declicker: after a jump the sound carries on from where it was, and the offset decays.
#[derive(Default)]
pub struct Declick {
    last: Sample,
    offset: [f32; 2],
    has_jumped: bool,
}

impl Declick {
    /// Takes up where some other sound stopped.
    pub fn after(last: Sample) -> Self {
        Self { last, ..Self::default() }
    }

    /// The next sample doesn't follow from the last.
    pub fn jump(&mut self) {
        self.has_jumped = true;
    }

    /// Takes the next sample, and gives it with what is left of the offset.
    pub fn pass(&mut self, sample: Sample) -> Sample {
        if std::mem::take(&mut self.has_jumped) {
            self.offset = [0, 1].map(|side| f32::from(self.last[side]) - f32::from(sample[side]));
        }
        self.last = [0, 1].map(|side| (f32::from(sample[side]) + self.offset[side]) as i16);
        self.offset = self.offset.map(|left| if left.abs() < 1.0 { 0.0 } else { left * DECAY });
        self.last
    }
}
