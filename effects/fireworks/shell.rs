//! The kinds of shell, and the luck of each.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use mode13h::math::{Noise, lerp};
use mode13h::vga::{HEIGHT, Shades};

use crate::shared::measures::{GOLDEN_ANGLE, direction};

const STEPS: usize = 20;
const FIRST_INK: Shades = Shades::new(1, STEPS);
const MIDDLE_INK: Shades = FIRST_INK.then(STEPS);
pub const LAST_INK: Shades = MIDDLE_INK.then(STEPS);
/// Sparks come in three sets of colours, each from dark to bright.
pub const INKS: [Shades; 3] = [FIRST_INK, MIDDLE_INK, LAST_INK];

/// Shells in turn burst this far across the view, so that neighbours never overlap.
const STATIONS: [f32; 8] = [0.5, 0.2, 0.78, 0.36, 0.62, 0.15, 0.84, 0.3];

#[derive(Clone, Copy)]
enum Kind {
    /// A ball with a heart of another colour.
    Peony,
    /// A tilted hoop around a small ball.
    Ring,
    /// A few long golden trails.
    Willow,
}

#[derive(Clone, Copy)]
pub struct Shell {
    pub launch: Vec2,
    pub center: Vec2,
    pub radius: f32,
    /// A spark's trail shows this many beats of its past.
    pub trail_beats: f32,
    kind: Kind,
    ink: usize,
    tilt: f32,
}

impl Shell {
    /// The display is about `middle`, and fills the `view` at a `size` of 1.
    pub fn new(number: i64, noise: Noise, middle: Vec2, view: Vec2, size: f32) -> Self {
        let [across, down, bulk, tilt] = [0, 1, 2, 3].map(|which| noise.cell(number as i32, which));
        let turn = number.rem_euclid(STATIONS.len() as i64) as usize;
        // The first of every four is the largest, as the first beat of a bar is the strongest.
        let (kind, radius, trail_beats) = match turn {
            0 => (Kind::Willow, 84.0, 1.7),
            4 => (Kind::Peony, 76.0, 0.8),
            3 | 6 => (Kind::Ring, lerp(44.0, 58.0, bulk), 0.16),
            _ => (Kind::Peony, lerp(38.0, 56.0, bulk), 0.6),
        };
        let place = vec2(STATIONS[turn] + 0.12 * (across - 0.5), lerp(0.22, 0.5, down));
        let center = middle + (place - 0.5) * view * size;
        let launch = vec2(lerp(center.x, middle.x, 0.35), HEIGHT as f32);
        let ink = if matches!(kind, Kind::Willow) { 0 } else { number.rem_euclid(3) as usize };
        let radius = radius * size * (view.min_element() / HEIGHT as f32).sqrt();
        Self { launch, center, radius, trail_beats, kind, ink, tilt }
    }

    /// Which way one of so many sparks flies, as seen from the ground, and its colours.
    pub fn spark(&self, spark: usize, sparks: usize, noise: Noise) -> (Vec2, Shades) {
        let along = (spark as f32 + 0.5) / sparks as f32;
        // Sparks that are spread evenly over a ball crowd toward its rim.
        let on_ball =
            direction(spark as f32 * GOLDEN_ANGLE + self.tilt * TAU) * (1.0 - along * along).sqrt();
        // A little luck hides the spirals that perfect spacing would show.
        let luck = vec2(noise.cell(spark as i32, -1), noise.cell(spark as i32, -2)) - 0.5;
        let on_ball = on_ball + 0.16 * luck;
        let (own, other) = (INKS[self.ink], INKS[(self.ink + 1) % INKS.len()]);
        match self.kind {
            Kind::Peony | Kind::Ring if spark.is_multiple_of(3) => (on_ball * 0.45, other),
            Kind::Peony | Kind::Willow => (on_ball, own),
            Kind::Ring => (
                direction(self.tilt * 1.6 - 0.8).rotate(direction(along * TAU) * vec2(1.0, 0.42)),
                own,
            ),
        }
    }
}
