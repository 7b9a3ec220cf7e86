//! A glenz vector: a see-through solid in two tones, which lands and wobbles like jelly.
//!
//! Nothing is really transparent. The far faces are drawn first, then the near ones, each through a
//! table that looks at the index below. The palette has a run of shades for each pair of tones that
//! can lie over each other, so the table only has to pick the run and add up the brightness.

use anyhow::Result;
use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use mode13h::draw::{Paint, Table};
use mode13h::effect::option::{Number, PaletteOption, SIZE, X, Y};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{exp, phase, sin, smoothstep, spin, wave};
use mode13h::scene::{Light, Material, Mesh, MeshBuilder, Renderer};
use mode13h::vga::{Color, Ramp, Screen, Shades};

use super::shared::options::{SCENERY, SPEED};
use super::shared::studio::{FLOOR, Studio};

const WOBBLE: Number = Number::new("wobble", 1.0, 0.0..=2.0, "How soft it is");
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The tinted faces' colours");

pub const EFFECT: Definition =
    Definition::new::<Glenz>("glenz", "A see-through solid that bounces like jelly")
        .with_options(&[&WOBBLE, &SPEED, &PALETTE, &SCENERY.with_default("sunset"), &X, &Y, &SIZE]);

/// Slots in a run. There is one run for each far tone, then one for each near tone over each of those.
const STEPS: usize = 20;
const GLASS: Shades = Shades::new(1, 6 * STEPS);
/// Beats from one landing to the next, and the share of them that is spent on the ground.
const BOUNCE: f64 = 4.0;
const GROUNDED: f32 = 0.24;
/// In world units.
const LEAP: f32 = 0.5;

struct Glenz {
    /// The points at rest. Each frame reshapes the mesh from these.
    points: Vec<Vec3>,
    mesh: Mesh,
    /// From a level of light and a tone to one number that holds both.
    lit: Table,
    /// From that number and the index below to the index that shows.
    glass: Table,
    tint: Ramp,
    wobble: f32,
    speed: f64,
    studio: Studio,
    renderer: Renderer,
}

impl Effect for Glenz {
    fn new(setup: &Setup) -> Result<Self> {
        let (mesh, studio) = (gem(), Studio::new(setup, setup.get(&SCENERY)?, GLASS)?);
        let glass = Table::from_fn(|face, below| {
            let (tone, light) = (usize::from(face / 32 % 2), f32::from(face % 32) / 31.0);
            match (0..2).find(|&far| run(far).indices().contains(&below)) {
                None => run(tone).at(0.5 * light + 0.7 * studio.brightness(below)),
                Some(far) => {
                    let behind = f32::from(below - run(far).first()) / STEPS as f32;
                    run(2 + 2 * tone + far).at(0.6 * light + 0.5 * behind)
                }
            }
        });
        Ok(Self {
            points: mesh.points().to_vec(),
            mesh,
            lit: Table::from_fn(|level, tone| tone % 2 * 32 + level % 32),
            glass,
            tint: setup.get(&PALETTE)?,
            wobble: setup.get(&WOBBLE)?,
            speed: setup.get(&SPEED)?.into(),
            studio,
            renderer: Renderer::default(),
        })
    }

    fn colors(&self) -> usize {
        self.studio.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = clock.seconds() * self.speed;
        let turn =
            Quat::from_euler(EulerRot::XYZ, spin(time + 0.7, 11.0), spin(time + 0.5, 6.7), 0.0);
        let since = phase(clock.beat() + BOUNCE / 2.0, BOUNCE);
        // A ring that dies away, and reaches the top a little after the bottom.
        let ring = |height: f32| {
            let since = (since - 0.025 * (height + 1.0)).max(0.0);
            self.wobble * sin(since * 14.0) * exp(-3.0 * since) * smoothstep(0.95, 0.6, since)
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
            0 => self.tint.at(0.12 + 0.5 * t),
            _ => self.tint.at(0.45 + 0.4 * t).mix(Color::WHITE.scaled(0.4 + 0.6 * t), 0.85),
        };
        for (near, far) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            screen.palette.fill(run(far), |t| tone(far, t));
            screen.palette.fill(run(2 + 2 * near + far), |t| tone(near, t).mix(tone(far, t), 0.3));
        }
        let light = Light::new(vec3(-0.5, 0.7, -0.6), 5.0, 0.85);
        let mut view = self.renderer.view(&mut screen.page, &self.studio.camera(0.0), light);
        self.studio.shadow(&mut view, &self.mesh, place);
        let glass =
            Material::flat(Paint::color(0).lit(&self.lit).blended(&self.glass)).face_colors();
        view.draw(&self.mesh, place, &glass.back_faces());
        view.draw(&self.mesh, place, &glass);
    }
}

fn run(number: usize) -> Shades {
    Shades::new(GLASS.nth(number * STEPS), STEPS)
}

/// A cube with a low pyramid on each side: 24 triangles, no two neighbours of the same tone.
fn gem() -> Mesh {
    let mut gem = MeshBuilder::default();
    for axis in 0..3 {
        for sign in [-1.0, 1.0] {
            let out = Vec3::AXES[axis] * sign;
            let mut side = Vec3::AXES[(axis + 1) % 3];
            for tone in [Color::BLACK, Color::WHITE].repeat(2) {
                let next = out.cross(side);
                let corners = [out * 1.7, out + side - next, out + side + next];
                let corners = corners.map(|corner| gem.point(corner));
                gem.color(tone);
                gem.face(&corners);
                side = next;
            }
        }
    }
    gem.build_fitted()
}
