//! Fireworks that burst on the beat, with no particle ever stored.
//!
//! A spark's path is known from the start: the air slows it, so it creeps up to a final distance,
//! and gravity pulls it down. Its place is a formula of its age, and its trail is the same formula
//! for slightly younger ages, in darker shades. Shell number n bursts on beat n and takes all its
//! luck from n, so any moment can be drawn at once.

mod harbour;
mod shell;

use anyhow::Result;
use glam::{Vec2, vec2};
use harbour::Harbour;
use mode13h::effect::option::{AnyOption, Count, PaletteOption};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{Noise, exp};
use mode13h::vga::{PIXEL_ASPECT, Page, Ramp, Screen};
use shell::{INKS, LIFE, Shell, TRAIL};

use crate::shared::dials::{Placement, PlacementDials};
use crate::shared::options::{ACCENT, SCENERY, SIZE, X, Y};

/// The air takes a spark's speed away at this rate in a beat. More makes a burst snap open.
const DRAG: f32 = 1.7;
/// Sparks fall this share of their burst's radius in the first beat. More makes a burst droop.
const GRAVITY: f32 = 0.05;
/// A trail goes back by at most this share of a spark's life, which leaves a burst hollow.
const LONGEST_TRAIL: f32 = 0.8;
/// A rocket climbs for this many beats before it bursts.
const CLIMB: f32 = 1.5;

/// Ballistics with drag: how far a spark has gone at an age in beats, and how far it has fallen, in
/// radii of its burst.
fn flight(age: f32) -> (f32, f32) {
    // gone = 1 - e^(-DRAG * age), and fallen = GRAVITY * age^1.5
    (1.0 - exp(-DRAG * age), GRAVITY * age * age.sqrt())
}

fn draw_burst(page: &mut Page, shell: &Shell, age: f32, sparks: usize, noise: Noise) {
    // All of a shell's sparks are equally old, so one trail serves for them all.
    let trail: [_; TRAIL] = std::array::from_fn(|dot| {
        let ago = dot as f32 / TRAIL as f32 * shell.trail_beats.min(age * LONGEST_TRAIL);
        (flight((age - ago).max(0.0)), shell::glow(age, dot))
    });
    for spark in 0..sparks {
        let (heading, shades) = shell.spark(spark, sparks, noise);
        let flicker = shell::flicker(spark, age, noise);
        for (dot, ((gone, fallen), light)) in trail.into_iter().enumerate() {
            // place = centre + (heading * gone + down * fallen) * radius
            let off = (heading * gone + Vec2::Y * fallen) * shell.radius / vec2(1.0, PIXEL_ASPECT);
            shell::draw_dot(page, shell.center + off, dot, shades, light, flicker);
        }
    }
}

/// The number of each shell that is in the air, and its age in beats, which is negative while it
/// climbs. `rate` of them burst in a beat.
fn live_shells(beat: f64, rate: f64) -> impl Iterator<Item = (i64, f32)> + Clone {
    let [spent, newest] = [-LIFE, CLIMB].map(|off| ((beat + f64::from(off)) * rate).floor() as i64);
    (spent + 1..=newest).map(move |number| (number, (beat - number as f64 / rate) as f32))
}

const SPARKS: Count = Count::new("sparks", 170, 10..=1000, "How many sparks a shell has");
const SHELLS: Count = Count::new("shells", 1, 1..=4, "How many burst in a beat");
const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The main sparks' colours");
const HIGHLIGHT: PaletteOption = PaletteOption::new("highlight", "ice", "The third set of colours");

const OPTIONS: &[&dyn AnyOption] = &[
    &SPARKS,
    &SHELLS,
    &PALETTE,
    &ACCENT.with_default("ruby"),
    &HIGHLIGHT,
    &SCENERY,
    &X,
    &Y,
    &SIZE,
];

pub const EFFECT: Definition =
    Definition::new::<Fireworks>("fireworks", "Shells that burst on the beat, over a harbour")
        .with_options(OPTIONS);

struct Fireworks {
    sparks: usize,
    rate: f64,
    ramps: [Ramp; INKS.len()],
    placement: PlacementDials,
    view: Vec2,
    noise: Noise,
    harbour: Option<Harbour>,
}

impl Effect for Fireworks {
    fn new(setup: &Setup) -> Result<Self> {
        let [main, accent, highlight] =
            [PALETTE, ACCENT, HIGHLIGHT].map(|option| setup.get(&option));
        Ok(Self {
            sparks: setup.get(&SPARKS)?,
            rate: setup.get(&SHELLS)? as f64,
            ramps: [main?, accent?, highlight?],
            placement: PlacementDials::new(setup)?,
            view: setup.view(),
            noise: setup.noise(),
            harbour: Harbour::new(setup)?,
        })
    }

    fn color_count(&self) -> usize {
        self.harbour.as_ref().map_or(shell::LAST_INK, |_| harbour::SHADES).end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        for (shades, ramp) in INKS.into_iter().zip(&self.ramps) {
            screen.palette.ramp(shades, ramp);
        }
        let Placement { center, size } = self.placement.at(clock);
        let shells = live_shells(clock.beat(), self.rate)
            .map(|(number, age)| (Shell::new(number, self.noise, center, self.view, size), age));
        if let Some(harbour) = &self.harbour {
            harbour.draw_sky(screen, shells.clone());
        }
        for (shell, age) in shells {
            match age {
                ..0.0 => shell::draw_rocket(&mut screen.page, &shell, -age / CLIMB),
                _ => draw_burst(&mut screen.page, &shell, age, self.sparks, self.noise),
            }
        }
        if let Some(harbour) = &self.harbour {
            harbour.draw_shore(&mut screen.page, clock.seconds());
        }
    }
}
