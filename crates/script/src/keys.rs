//! The timing of a list of keys.

use mode13h_core::math::Time;

use super::easing::Easing;
use super::moment::Moment;
use super::when::When;

/// When a value is reached, and how.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub when: When,
    pub easing: Easing,
}

/// Where a moment lies among some keys: `blend` of the way from one to another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Between {
    pub from: usize,
    pub to: usize,
    pub blend: f64,
}

impl Between {
    /// A key that falls before the one ahead of it, as `90%` may after `4 bars`, waits for that one.
    pub fn of(arrivals: &[Arrival], moment: &Moment) -> Self {
        let (now, mut left_at) = (moment.now - moment.began, Time::ZERO);
        for (to, arrival) in arrivals.iter().enumerate() {
            let due = arrival.when.after(moment).max(left_at);
            if now < due {
                let Some(from) = to.checked_sub(1) else { return Self::default() };
                let gone = (now - left_at).seconds() / (due - left_at).seconds();
                // Rounding must not let a step come early.
                let gone = (gone as f32).min(1.0_f32.next_down());
                return Self { from, to, blend: arrival.easing.of(gone).into() };
            }
            left_at = due;
        }
        let last = arrivals.len().saturating_sub(1);
        Self { from: last, to: last, blend: 0.0 }
    }

    #[inline(always)]
    pub fn mix(self, from: f64, to: f64) -> f64 {
        if self.blend == 0.0 { from } else { from + (to - from) * self.blend }
    }
}
