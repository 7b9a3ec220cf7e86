//! The figures that the bobs draw, and the colours that they climb through.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use mode13h::math::{Step, ease, spin};
use mode13h::vga::{Color, Ramp};

use crate::shared::measures::direction;

/// A figure reaches this many pixels from its middle.
const REACH: Vec2 = vec2(148.0, 91.0);
/// A figure lasts this many seconds, and spends that many of them in becoming the next.
const FIGURE_SECONDS: f64 = 8.0;
const CHANGE_SECONDS: f64 = 2.5;

/// A small wheel that rides on the end of an arm, as in a spirograph.
struct Figure {
    /// Each turns once in so many seconds, and backward if that is negative.
    arm_period: f64,
    wheel_period: f64,
    /// The wheel has this share of the reach.
    wheel: f32,
}

const FIGURES: [Figure; 4] = [
    Figure { arm_period: 6.1, wheel_period: -1.9, wheel: 0.42 },
    Figure { arm_period: -9.0, wheel_period: -1.5, wheel: 0.33 },
    Figure { arm_period: 3.1, wheel_period: -4.3, wheel: 0.52 },
    Figure { arm_period: -5.2, wheel_period: 1.1, wheel: 0.24 },
];

impl Figure {
    fn at(&self, time: f64) -> Vec2 {
        let hand = |period: f64| direction(spin(time, period.abs()) * period.signum() as f32);
        hand(self.arm_period).lerp(hand(self.wheel_period), self.wheel)
    }
}

/// Where the bobs are, in pixels from the middle. All draw one figure, each turned by its share.
pub fn places(time: f64, bobs: usize) -> impl Iterator<Item = Vec2> {
    let step = Step::at(time.max(0.0), FIGURE_SECONDS, CHANGE_SECONDS);
    let (this, next) = step.pair(FIGURES.len());
    let first = FIGURES[this].at(time).lerp(FIGURES[next].at(time), ease(step.blend()));
    (0..bobs).map(move |bob| direction(TAU * bob as f32 / bobs as f32).rotate(first) * REACH)
}

/// The levels rise through the dark half of the `faint` ramp, and cross over into the `hot`.
pub fn colors(faint: &Ramp, hot: &Ramp) -> Ramp {
    let first = [0.03, 0.17, 0.3].map(|t| faint.at(t));
    let second = [0.53, 0.63, 0.72, 0.8, 0.88, 0.95, 1.0, 1.0].map(|t| hot.at(t));
    // Mixing opposite colours gives grey. Adding them, as lamps do, gives a third hue.
    let between = [(0.33, 0.24), (0.26, 0.37), (0.12, 0.47)].map(|(cool, warm)| {
        let [cool, warm] = [faint.at(cool), hot.at(warm)].map(Color::levels);
        let [red, green, blue] = [0, 1, 2].map(|channel| cool[channel].max(warm[channel]));
        Color::new(red, green, blue)
    });
    Ramp::new([&first[..], &between, &second].concat())
}
