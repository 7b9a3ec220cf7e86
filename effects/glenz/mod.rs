//! A glenz vector: a see-through solid in two tones, which lands and wobbles like jelly.
//!
//! Nothing is really transparent. The far faces are drawn first, then the core, then the near faces,
//! each through a table that looks at the index below. The palette has a run of shades for each pair
//! of tones that can lie over each other, so the table only has to pick the run and add up the light.

mod gem;

use anyhow::Result;
use gem::gem;
use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use mode13h::draw::{Paint, Table};
use mode13h::effect::option::{Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{exp, phase, sin, smoothstep, spin, wave};
use mode13h::scene::{Light, Material, Mesh, Pipeline};
use mode13h::vga::{Color, Ramp, Screen, Shades};

use crate::effects::shared::dials::{Mount, Steering};
use crate::effects::shared::options::{ACCENT, PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};
use crate::effects::shared::solids::studio::{FLOOR, Studio};

/// A run has this many slots. There is a run for each of the glass's two tones and one for the
/// core, then the same three behind each tone.
const STEPS: usize = 16;
const CORE: usize = 2;
const GLASS: Shades = Shades::new(1, 9 * STEPS);

fn run(number: usize) -> Shades {
    Shades::new(GLASS.nth(number * STEPS), STEPS)
}

/// Gives the index that shows where a face, of some tone and light, lies over the index below.
fn glass_table(studio: &Studio) -> Table {
    Table::from_fn(|face, below| {
        let (tone, light) = (usize::from(face / 32 % 2), f32::from(face % 32) / 31.0);
        match (0..3).find(|&far| run(far).indices().contains(&below)) {
            None => run(tone).at(0.5 * light + 0.7 * studio.brightness(below)),
            Some(far) => {
                let behind = f32::from(below - run(far).first()) / STEPS as f32;
                run(3 + 3 * tone + far).at(0.45 * light + 0.65 * behind)
            }
        }
    })
}

const WOBBLE: Number = Number::new("wobble", 1.0, 0.0..=2.0, "How soft it is").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The tinted faces' colours");

pub const EFFECT: Definition =
    Definition::new::<Glenz>("glenz", "A see-through solid that bounces like jelly").with_options(
        &[
            &WOBBLE,
            &SPEED,
            &PALETTE,
            &ACCENT.with_default("fire"),
            &SCENERY.with_default("sunset"),
            &X,
            &Y,
            &SIZE,
            &YAW,
            &PITCH,
        ],
    );

/// Beats from one landing to the next, and the share of them that is spent on the ground.
const BOUNCE: f64 = 4.0;
const GROUNDED: f32 = 0.24;
/// The solid leaps this many world units.
const LEAP: f32 = 0.5;

struct Glenz {
    /// The points at rest. Each frame reshapes the mesh from these.
    points: Vec<Vec3>,
    mesh: Mesh,
    /// This packs a level of light and a tone into one number.
    lit: Table,
    /// This turns that number and the index below into the index that shows.
    glass: Table,
    core: Mesh,
    core_shades: Table,
    tint: Ramp,
    glow: Ramp,
    wobble: Dial,
    speed: Dial,
    steering: Steering,
    mount: Mount,
    studio: Studio,
    pipeline: Pipeline,
}

impl Effect for Glenz {
    fn new(setup: &Setup) -> Result<Self> {
        let (mesh, studio) = (gem(1.7), Studio::new(setup, setup.get(&SCENERY)?, GLASS)?);
        Ok(Self {
            points: mesh.points().to_vec(),
            mesh,
            lit: Table::from_fn(|level, tone| tone % 2 * 32 + level % 32),
            glass: glass_table(&studio),
            core: gem(3.0),
            core_shades: Table::from_fn(|level, _| run(CORE).at(f32::from(level) / 31.0)),
            tint: setup.get(&PALETTE)?,
            glow: setup.get(&ACCENT)?,
            wobble: setup.dial(&WOBBLE)?,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            mount: Mount::new(setup)?,
            studio,
            pipeline: Pipeline::default(),
        })
    }

    fn color_count(&self) -> usize {
        self.studio.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        let turn = self.steering.turn(clock)
            * Quat::from_euler(EulerRot::XYZ, spin(time + 0.7, 11.0), spin(time + 0.5, 6.7), 0.0);
        let since = phase(clock.beat() + BOUNCE / 2.0, BOUNCE);
        let wobble = self.wobble.at(clock);
        // A landing sets off a wobble that dies away, and reaches the top a little after the bottom.
        let ring = |height: f32| {
            let since = (since - 0.025 * (height + 1.0)).max(0.0);
            wobble * sin(since * 14.0) * exp(-3.0 * since) * smoothstep(0.95, 0.6, since)
        };
        self.mesh.reshape(|point| {
            let at = turn * self.points[point] * 0.92;
            let squash = 1.0 - 0.42 * ring(at.y);
            // What it loses in height it gains in girth.
            at * vec3(1.0 / squash.sqrt(), squash, 1.0 / squash.sqrt())
        });
        let lowest = self.mesh.points().iter().map(|point| point.y).fold(0.0, f32::min);
        let flight = ((since - GROUNDED) / (1.0 - GROUNDED)).max(0.0);
        let height = FLOOR - lowest + LEAP * 4.0 * flight * (1.0 - flight);
        let place = Affine3A::from_translation(vec3(0.7 * wave(time, 9.0), height, 0.2));

        self.studio.draw(screen);
        let tone = |tone: usize, t: f32| match tone {
            0 => self.tint.at(0.08 + 0.54 * t),
            CORE => self.glow.at(0.25 + 0.65 * t),
            _ => self.tint.at(0.35 + 0.65 * t).mix(Color::WHITE.scaled(0.3 + 0.7 * t), 0.4),
        };
        for (far, shows) in [(0, 0.4), (1, 0.4), (CORE, 0.8)] {
            screen.palette.fill(run(far), |t| tone(far, t));
            for near in 0..2 {
                let through = |t| tone(near, t).mix(tone(far, t), shows);
                screen.palette.fill(run(3 + 3 * near + far), through);
            }
        }
        let light = Light::new(vec3(-0.5, 0.7, -0.6), 5.0, 0.85);
        let shot = self.studio.shot(self.mount.at(clock), 0.0);
        let mut view = self.pipeline.view(&mut screen.page, &shot.camera, light);
        shot.shadow(&mut view, &self.mesh, place);
        let glass =
            Material::flat(Paint::color(0).lit(&self.lit).blended(&self.glass)).face_colors();
        view.draw(&self.mesh, place, &glass.back_faces());
        let beat = Vec3::splat(0.56 + 0.08 * clock.pulse(1.0));
        let within = Affine3A::from_scale_rotation_translation(beat, turn.inverse(), Vec3::ZERO);
        let core = Material::flat(Paint::color(0).lit(&self.core_shades));
        view.draw(&self.core, place * within, &core);
        view.draw(&self.mesh, place, &glass);
    }
}
