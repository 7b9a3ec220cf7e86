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
use mode13h::effect::option::{Count, PaletteOption};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{Noise, exp, smoothstep};
use mode13h::vga::{PIXEL_ASPECT, Page, Ramp, Screen, Shades};
use shell::{INKS, Shell};

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{ACCENT, SCENERY, SIZE, X, Y};

/// The air takes this much of a spark's speed in a beat: more makes a burst snap open.
const DRAG: f32 = 1.7;
/// Sparks fall this share of their burst's radius in the first beat, and faster after that.
const GRAVITY: f32 = 0.05;
/// A spark burns for this many beats, and a rocket climbs for that many.
const LIFE: f32 = 5.0;
const CLIMB: f32 = 1.5;
/// A trail is this many dots.
const TRAIL: usize = 26;

/// How far a spark has gone at some age, and how far it has fallen, in radii of its burst.
fn flight(age: f32) -> (f32, f32) {
    (1.0 - exp(-DRAG * age), GRAVITY * age * age.sqrt())
}

fn draw_burst(page: &mut Page, shell: &Shell, age: f32, sparks: usize, noise: Noise) {
    let glow = smoothstep(LIFE, LIFE * 0.4, age);
    let trail: [_; TRAIL] = std::array::from_fn(|dot| {
        let back = dot as f32 / TRAIL as f32;
        let (gone, fallen) = flight((age - back * shell.trail_beats.min(age * 0.8)).max(0.0));
        (gone, fallen, glow * if dot == 0 { 1.0 } else { 0.8 - 0.62 * back })
    });
    for spark in 0..sparks {
        let (heading, shades) = shell.spark(spark, sparks, noise);
        // Old sparks sputter, each to its own rhythm.
        let sputter = noise.cell(spark as i32, (age * 7.0) as i32) * smoothstep(1.5, LIFE, age);
        for (dot, (gone, fallen, light)) in trail.into_iter().enumerate() {
            let at = shell.center
                + (heading * gone + Vec2::Y * fallen) * shell.radius / vec2(1.0, PIXEL_ASPECT);
            plot(page, at, shades, light - 0.6 * sputter);
            if dot == 0 {
                [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]
                    .into_iter()
                    .for_each(|side| plot(page, at + side, shades, 0.62 * light - sputter));
            }
        }
    }
}

/// `to_go` is how many beats are left until it bursts.
fn draw_rocket(page: &mut Page, shell: &Shell, to_go: f32) {
    for dot in 0..TRAIL {
        let back = dot as f32 / TRAIL as f32;
        let left = (to_go / CLIMB + 0.12 * back).min(1.0);
        plot(page, shell.center.lerp(shell.launch, left * left), INKS[0], 0.9 - 0.75 * back);
    }
}

/// Where sparks cross, the brighter one shows.
fn plot(page: &mut Page, at: Vec2, shades: Shades, light: f32) {
    const FAINTEST: f32 = 0.16;
    let brightness = |index: u8| usize::from(index.wrapping_sub(1)) % shades.count();
    if let Some(pixel) = page.get_mut(at.x as i32, at.y as i32).filter(|_| light > FAINTEST) {
        let (index, is_spark) = (shades.at(light), (1..=INKS[2].last()).contains(pixel));
        *pixel = if is_spark && brightness(*pixel) > brightness(index) { *pixel } else { index };
    }
}

const SPARKS: Count = Count::new("sparks", 170, 10..=1000, "How many sparks a shell has");
const SHELLS: Count = Count::new("shells", 1, 1..=4, "How many burst in a beat");
const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The main sparks' colours");
const HIGHLIGHT: PaletteOption = PaletteOption::new("highlight", "ice", "The third set of colours");

pub const EFFECT: Definition =
    Definition::new::<Fireworks>("fireworks", "Shells that burst on the beat, over a harbour")
        .with_options(&[
            &SPARKS,
            &SHELLS,
            &PALETTE,
            &ACCENT.with_default("ruby"),
            &HIGHLIGHT,
            &SCENERY,
            &X,
            &Y,
            &SIZE,
        ]);

struct Fireworks {
    sparks: usize,
    shells: f64,
    ramps: [Ramp; 3],
    mount: Mount,
    view: Vec2,
    noise: Noise,
    harbour: Option<Harbour>,
}

impl Effect for Fireworks {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            sparks: setup.get(&SPARKS)?,
            shells: setup.get(&SHELLS)? as f64,
            ramps: [setup.get(&PALETTE)?, setup.get(&ACCENT)?, setup.get(&HIGHLIGHT)?],
            mount: Mount::new(setup)?,
            view: setup.view(),
            noise: setup.noise(),
            harbour: Harbour::new(setup)?,
        })
    }

    fn color_count(&self) -> usize {
        self.harbour.as_ref().map_or(INKS[2], |_| harbour::SHADES).end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        INKS.into_iter()
            .zip(&self.ramps)
            .for_each(|(shades, ramp)| screen.palette.ramp(shades, ramp));
        let (Stance { center, size }, beat) = (self.mount.at(clock), clock.beat());
        let [oldest, newest] =
            [-LIFE, CLIMB].map(|beats| ((beat + f64::from(beats)) * self.shells).floor() as i64);
        let aloft = (oldest + 1..=newest).map(|number| {
            let age = (beat - number as f64 / self.shells) as f32;
            (Shell::new(number, self.noise, center, self.view, size), age)
        });
        if let Some(harbour) = &self.harbour {
            harbour.draw_sky(screen, aloft.clone());
        }
        for (shell, age) in aloft {
            if age < 0.0 {
                draw_rocket(&mut screen.page, &shell, -age);
            } else {
                draw_burst(&mut screen.page, &shell, age, self.sparks, self.noise);
            }
        }
        if let Some(harbour) = &self.harbour {
            harbour.draw_shore(&mut screen.page, clock.seconds());
        }
    }
}
