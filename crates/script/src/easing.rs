//! How a value gets from one key to the next.

use std::f32::consts::TAU;

use mode13h_core::math::{cos, ease, exp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Easing {
    #[default]
    Linear,
    /// It waits, and jumps on arrival.
    Step,
    Smooth,
    /// It starts slowly.
    In,
    /// It ends slowly.
    Out,
    /// It falls onto the goal, and hops a few times.
    Bounce,
    /// It shoots past the goal, and swings until it settles.
    Spring,
}

impl Easing {
    pub const NAMES: [(&str, Self); 7] = [
        ("linear", Self::Linear),
        ("step", Self::Step),
        ("smooth", Self::Smooth),
        ("in", Self::In),
        ("out", Self::Out),
        ("bounce", Self::Bounce),
        ("spring", Self::Spring),
    ];

    /// How much of the way has been covered when `t` of the time has gone. Both run from 0 to 1.
    pub fn of(self, t: f32) -> f32 {
        const SWINGS: f32 = 2.25;
        const DAMPING: f32 = 4.0;
        let left = 1.0 - t;
        match self {
            Self::Linear => t,
            Self::Step => t.floor(),
            Self::Smooth => ease(t),
            Self::In => t * t * t,
            Self::Out => 1.0 - left * left * left,
            Self::Bounce => 1.0 - height_of_ball(t),
            Self::Spring => 1.0 - left * exp(-DAMPING * t) * cos(SWINGS * TAU * t),
        }
    }
}

/// A ball is dropped from a height of 1, and leaves the floor each time at half the speed.
fn height_of_ball(t: f32) -> f32 {
    /// When it is at the top of each arc and how long it then falls, where the first fall takes 1.
    const ARCS: [(f32, f32); 4] = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    const AT_REST: f32 = ARCS[3].0 + ARCS[3].1;
    let height = |(top, fall): (f32, f32)| fall * fall - (t * AT_REST - top) * (t * AT_REST - top);
    ARCS.map(height).into_iter().fold(0.0, f32::max)
}
