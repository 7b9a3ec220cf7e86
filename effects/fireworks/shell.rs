//! The kinds of shell, how brightly their sparks and rockets burn, and how those are plotted.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use mode13h::math::{Noise, lerp, smoothstep};
use mode13h::vga::{HEIGHT, Page, Shades};

use crate::shared::math::{GOLDEN_ANGLE, direction};

const STEPS: usize = 20;
const FIRST_INK: Shades = Shades::new(1, STEPS);
const MIDDLE_INK: Shades = FIRST_INK.then(STEPS);
pub const LAST_INK: Shades = MIDDLE_INK.then(STEPS);
/// Sparks come in three sets of colours, each from dark to bright.
pub const INKS: [Shades; 3] = [FIRST_INK, MIDDLE_INK, LAST_INK];

/// Shells in turn burst this far across the view, so that neighbours never overlap.
const BURST_COLUMNS: [f32; 8] = [0.5, 0.2, 0.78, 0.36, 0.62, 0.15, 0.84, 0.3];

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
    launch: Vec2,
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
        let [across, down, scale, tilt] =
            [0, 1, 2, 3].map(|which| noise.cell(number as i32, which));
        let turn = number.rem_euclid(BURST_COLUMNS.len() as i64) as usize;
        // The first of every four is the largest, as the first beat of a bar is the strongest.
        let (kind, radius, trail_beats) = match turn {
            0 => (Kind::Willow, 84.0, 1.7),
            4 => (Kind::Peony, 76.0, 0.8),
            3 | 6 => (Kind::Ring, lerp(44.0, 58.0, scale), 0.16),
            _ => (Kind::Peony, lerp(38.0, 56.0, scale), 0.6),
        };
        let place = vec2(BURST_COLUMNS[turn] + 0.12 * (across - 0.5), lerp(0.22, 0.5, down));
        let center = middle + (place - 0.5) * view * size;
        let launch = vec2(lerp(center.x, middle.x, 0.35), HEIGHT as f32);
        let ink = if matches!(kind, Kind::Willow) { 0 } else { number.rem_euclid(3) as usize };
        let radius = radius * size * (view.min_element() / HEIGHT as f32).sqrt();
        Self { launch, center, radius, trail_beats, kind, ink, tilt }
    }

    /// Which way one of so many sparks flies, as seen from the ground, and its colours.
    pub fn spark(&self, spark: usize, sparks: usize, noise: Noise) -> (Vec2, Shades) {
        let along = (spark as f32 + 0.5) / sparks as f32;
        // A Fibonacci sphere: sparks that are spread evenly over a ball crowd toward its rim.
        let on_ball =
            direction(spark as f32 * GOLDEN_ANGLE + self.tilt * TAU) * (1.0 - along * along).sqrt();
        // Jitter hides the spirals that perfect spacing would show.
        let random = vec2(noise.cell(spark as i32, -1), noise.cell(spark as i32, -2)) - 0.5;
        let on_ball = on_ball + 0.16 * random;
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

/// A spark burns for this many beats.
pub const LIFE: f32 = 5.0;
/// A trail is this many dots. Dot 0 is the spark itself.
pub const TRAIL: usize = 26;
/// A dot that is no brighter than this isn't drawn.
const FAINTEST: f32 = 0.16;

/// How bright one dot of a trail is. It dims along the trail, and as the spark burns out.
pub fn glow(age: f32, dot: usize) -> f32 {
    let back = dot as f32 / TRAIL as f32;
    smoothstep(LIFE, LIFE * 0.4, age) * if dot == 0 { 1.0 } else { 0.8 - 0.62 * back }
}

/// How much light a spark loses just now. Old sparks flicker, each to its own rhythm.
#[inline]
pub fn flicker(spark: usize, age: f32, noise: Noise) -> f32 {
    const FLICKERS_IN_A_BEAT: f32 = 7.0;
    noise.cell(spark as i32, (age * FLICKERS_IN_A_BEAT) as i32) * smoothstep(1.5, LIFE, age)
}

/// The spark itself is drawn as a small cross, and the rest of its trail as single pixels.
#[inline]
pub fn draw_dot(page: &mut Page, at: Vec2, dot: usize, shades: Shades, light: f32, flicker: f32) {
    plot(page, at, shades, light - 0.6 * flicker);
    if dot == 0 {
        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            plot(page, at + side, shades, 0.62 * light - flicker);
        }
    }
}

/// `to_go` is the share of its time in the air that is left until it bursts.
pub fn draw_rocket(page: &mut Page, shell: &Shell, to_go: f32) {
    for dot in 0..TRAIL {
        let back = dot as f32 / TRAIL as f32;
        let left = (to_go + 0.12 * back).min(1.0);
        plot(page, shell.center.lerp(shell.launch, left * left), INKS[0], 0.9 - 0.75 * back);
    }
}

/// Lighten blending: where sparks cross, the brighter one shows.
#[inline]
fn plot(page: &mut Page, at: Vec2, shades: Shades, light: f32) {
    let brightness = |index: u8| usize::from(index.wrapping_sub(1)) % shades.count();
    if let Some(pixel) = page.get_mut(at.x as i32, at.y as i32).filter(|_| light > FAINTEST) {
        let (index, is_spark) = (shades.at(light), (1..=LAST_INK.last()).contains(pixel));
        *pixel = if is_spark && brightness(*pixel) > brightness(index) { *pixel } else { index };
    }
}
