//! The first 3D that anyone writes: eight corners and twelve lines.
//!
//! Each frame the corners are rotated afresh from the model. Turning the same points a little
//! further every frame would be cheaper, but rounding errors pile up until the cube shears apart.
//! Then x and y are divided by z, and lines join the results. Since the pose is a plain function
//! of the time, an echo is just the cube at an earlier moment, drawn smaller.

mod lesson;
mod planet;
#[cfg(test)]
mod tests;
mod tumble;
mod wires;

use anyhow::Result;
use glam::{Mat3, Vec2, Vec3, vec2, vec3};
use lesson::CubeStudy;
use mode13h::effect::option::{Count, ModelOption, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{cos, pow, sin};
use mode13h::vga::{PIXEL_ASPECT, Screen};
use planet::Planet;
use wires::Wires;

use crate::shared::dials::{Mount, Stance, Steering};
use crate::shared::options::{ACCENT, PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};
use crate::shared::solids::sketch;

/// At a distance of 1, a unit is this many pixels. Fewer make a wider lens.
const FOCAL_LENGTH: f32 = 256.0;

/// The cube's edges. Its corners are 1 from its centre, and a corner's number is three bits, one
/// for each axis. An edge sets one bit that was clear.
fn cube_edges() -> Vec<[Vec3; 2]> {
    let side = |number: u8, bit: u8| if number & bit == 0 { -1.0 } else { 1.0 };
    let corner = |number| Vec3::from([1, 2, 4].map(|bit| side(number, bit))).normalize();
    let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)));
    pairs.filter(|(from, to)| from != to).map(|(from, to)| [corner(from), corner(to)]).collect()
}

/// Turns a point about x, then y, then z. Each turn is a flat one, of the other two coordinates.
fn turn(Vec3 { x, y, z }: Vec3, angles: Vec3) -> Vec3 {
    let flat = |a, b, angle| (a * cos(angle) - b * sin(angle), a * sin(angle) + b * cos(angle));
    let (y, z) = flat(y, z, angles.x);
    let (z, x) = flat(z, x, angles.y);
    let (x, y) = flat(x, y, angles.z);
    vec3(x, y, z)
}

/// Where the three axes end up says where every point does, so a matrix of them saves the sines.
fn turning(angles: Vec3) -> Mat3 {
    Mat3::from_cols(turn(Vec3::X, angles), turn(Vec3::Y, angles), turn(Vec3::Z, angles))
}

/// Perspective: what is twice as far is half as large. In the world y is up, and on the screen it
/// is down. The cube keeps well in front of the camera, so z is never 0.
fn project(point: Vec3, Stance { center, size }: Stance) -> Vec2 {
    center + vec2(point.x, -point.y / PIXEL_ASPECT) * FOCAL_LENGTH * size / point.z
}

const MODEL: ModelOption = ModelOption::new("A shape in place of the cube");
const TRAILS: Count = Count::new("trails", 6, 0..=30, "How many echoes follow it");
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The lines' colours");
const PLANET: PaletteOption = SCENERY.with_default("copper");

pub const EFFECT: Definition = Definition::new::<WireframeCube>(
    "wireframe-cube",
    "A cube of light that tumbles over a planet, with its echoes inside it",
)
.with_options(&[&MODEL, &TRAILS, &SPEED, &PALETTE, &ACCENT, &PLANET, &X, &Y, &SIZE, &YAW, &PITCH])
.with_step_options(lesson::OPTIONS)
.with_steps(lesson::STEPS);

/// The last echo is this many seconds late, and this much of the cube's size.
const LAST_ECHO_DELAY: f64 = 1.1;
const LAST_ECHO_SIZE: f32 = 0.16;
/// More lines than this would be a blot, so a model is cut down to them.
const MAX_EDGES: usize = 1100;
/// All echoes together have this many lines at most.
const MAX_ECHO_EDGES: usize = 360;

struct WireframeCube {
    edges: Vec<[Vec3; 2]>,
    corners: Vec<Vec3>,
    trails: usize,
    mount: Mount,
    speed: Dial,
    steering: Steering,
    wires: Wires,
    planet: Option<Planet>,
    study: CubeStudy,
}

impl Effect for WireframeCube {
    fn new(setup: &Setup) -> Result<Self> {
        let edges =
            setup.get(&MODEL)?.map_or_else(cube_edges, |mesh| sketch::lines(&mesh, MAX_EDGES));
        let study = CubeStudy::new(setup)?;
        Ok(Self {
            trails: setup.get(&TRAILS)?.min(MAX_ECHO_EDGES / edges.len().max(1)),
            wires: Wires::new(setup, edges.len())?,
            corners: wires::glinting(&edges),
            edges,
            mount: Mount::new(setup)?,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            planet: if study.is_in_orbit { Planet::new(setup)? } else { None },
            study,
        })
    }

    fn color_count(&self) -> usize {
        if self.planet.is_some() { planet::SHADES.end() } else { wires::ECHOES.end() }
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let (time, stance) = (self.speed.integral(clock), self.mount.at(clock));
        if let Some(planet) = &self.planet {
            planet.draw(screen, time);
        }
        self.wires.set_colors(&mut screen.palette);
        let middle = if self.study.is_in_orbit { tumble::place(time) } else { lesson::CLOSE_BY };
        let steered = Mat3::from_quat(self.steering.turn(clock));
        for echo in (0..=self.trails).rev() {
            // This is 0 for the cube itself, and 1 for the last echo.
            let age = echo as f32 / self.trails.max(1) as f32;
            let turning =
                steered * turning(tumble::angles(time - f64::from(age) * LAST_ECHO_DELAY));
            let size = pow(LAST_ECHO_SIZE, age);
            let pen = self.wires.pen(age, FOCAL_LENGTH * stance.size / middle.z, clock.pulse(1.0));
            let seen = |corner: Vec3| {
                let corner = if self.study.has_perspective { corner } else { corner.with_z(0.0) };
                project(middle + corner * size, stance)
            };
            for edge in &self.edges {
                let ends = edge.map(|corner| turning * corner);
                pen.draw(&mut screen.page, ends.map(seen), ends.map(|end| -end.z));
            }
            for corner in self.corners.iter().map(|&corner| turning * corner) {
                pen.draw_glint(&mut screen.page, seen(corner), -corner.z);
            }
        }
    }
}
