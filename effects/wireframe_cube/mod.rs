//! The first 3D that anyone writes: eight corners and twelve lines.
//!
//! Each frame the corners are rotated afresh from the model. Turning the same points a little
//! further every frame would be cheaper, but rounding errors pile up until the cube shears apart.
//! Then x and y are divided by z, and Bresenham lines join the results. Since the pose is a plain
//! function of the time, a trail is just the cube at a few earlier moments, drawn dimmer.

mod grid;

use anyhow::Result;
use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use mode13h::draw;
use mode13h::effect::option::{Count, ModelOption, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{TICKS_PER_SECOND, cos, lerp, spin, wave};
use mode13h::scene::Camera;
use mode13h::vga::{Page, Ramp, Screen, Shades};

use crate::effects::shared::dials::{Mount, Stance, Steering};
use crate::effects::shared::options::{PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::solids::sketch;

/// A face and a corner are this many world units from the cube's centre.
const HALF_SIDE: f32 = 35.0;
const REACH: f32 = HALF_SIDE * 1.732;
/// The cube starts turned by these degrees about x, y and z. At the classic speed, each tick adds a
/// step.
const START: [f64; 3] = [25.0, 125.0, 275.0];
const STEP: [f64; 3] = [3.0, 3.0, -2.0];
/// Our speed 1 is this much of the classic speed, which is a blur.
const CALM: f64 = 0.2;

/// A corner's number is three bits, one for each axis. An edge sets one bit that was clear.
fn cube_edges() -> Vec<[Vec3; 2]> {
    let corner = |number: u8| {
        Vec3::from([1, 2, 4].map(|bit| if number & bit == 0 { -HALF_SIDE } else { HALF_SIDE }))
    };
    let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)));
    pairs.filter(|(from, to)| from != to).map(|(from, to)| [corner(from), corner(to)]).collect()
}

/// The pose takes the model into the world. It swings between 200 and 600 away, and lingers near.
fn pose(time: f64, steered: Quat) -> Affine3A {
    let ticks = time * f64::from(TICKS_PER_SECOND) * CALM;
    let [x, y, z] = [0, 1, 2].map(|axis| spin(START[axis] + STEP[axis] * ticks, 360.0));
    let away = 0.5 - 0.5 * cos(spin(time, 9.0));
    let distance = lerp(200.0, 600.0, away * away * away);
    let place = vec3(0.17 * distance * wave(time, 6.0), 4.0 + 50.0 * away * away, distance);
    // This order turns about x first, then y, then z.
    Affine3A::from_rotation_translation(steered * Quat::from_euler(EulerRot::ZYX, z, y, x), place)
}

fn camera(Stance { center, size }: Stance) -> Camera {
    Camera::default().centered_on(center).zoomed(1.2 * size)
}

const MODEL: ModelOption = ModelOption::new("A shape in place of the cube");
const TRAILS: Count = Count::new("trails", 6, 0..=30, "How many echoes follow it");
const PALETTE: PaletteOption = PaletteOption::new("palette", "ice", "The lines' colours");

pub const EFFECT: Definition = Definition::new::<WireframeCube>(
    "wireframe-cube",
    "A cube of lines that tumbles over a grid, leaving trails",
)
.with_options(&[
    &MODEL,
    &TRAILS,
    &SPEED,
    &PALETTE,
    &SCENERY.with_default("neon"),
    &X,
    &Y,
    &SIZE,
    &YAW,
    &PITCH,
]);

const WIRE: Shades = Shades::new(1, 32);

/// Echoes are this many seconds apart.
const ECHO: f64 = 0.07;

/// More lines than this would be a blot, so a model is cut down to them.
const MOST_EDGES: usize = 1100;
/// All echoes together have this many lines at most. A shape that has more by itself is drawn thin.
const MOST_ECHO_EDGES: usize = 360;

struct WireframeCube {
    edges: Vec<[Vec3; 2]>,
    trails: usize,
    mount: Mount,
    /// The grid is seen through a camera that stays where it is.
    grid_camera: Camera,
    speed: Dial,
    steering: Steering,
    ramp: Ramp,
    backdrop: Option<Backdrop>,
}

impl Effect for WireframeCube {
    fn new(setup: &Setup) -> Result<Self> {
        let edges = setup.get(&MODEL)?.map_or_else(cube_edges, |mesh| {
            let lines = sketch::lines(&mesh, MOST_EDGES).into_iter();
            lines.map(|ends| ends.map(|end| end * REACH)).collect()
        });
        Ok(Self {
            trails: setup.get(&TRAILS)?.min(MOST_ECHO_EDGES / edges.len().max(1)),
            edges,
            mount: Mount::new(setup)?,
            grid_camera: camera(Stance::at_rest(setup)?),
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            ramp: setup.get(&PALETTE)?,
            backdrop: grid::backdrop(setup, WIRE.then(64))?,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, WIRE)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        let (camera, steered) = (camera(self.mount.at(clock)), self.steering.turn(clock));
        let now = pose(time, steered);
        screen.palette.ramp(WIRE, &self.ramp);
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen);
            let (page, shades) = (&mut screen.page, backdrop.shades);
            grid::draw(page, &self.grid_camera, shades, time, clock.pulse(1.0));
            let cameras = [&camera, &self.grid_camera];
            grid::draw_shadow(page, cameras, shades, now.translation.into(), HALF_SIDE);
        }
        let page = &mut screen.page;
        for echo in (1..=self.trails).rev() {
            let age = echo as f32 / (self.trails + 1) as f32;
            let then = pose(time - echo as f64 * ECHO, steered);
            self.draw_wires(page, &camera, then, 0.66 - 0.36 * age, false);
        }
        self.draw_wires(page, &camera, now, 1.0, self.edges.len() <= MOST_ECHO_EDGES);
    }
}

impl WireframeCube {
    /// Nearer ends are brighter, which is all that tells the eye which way the cube is turning.
    fn draw_wires(
        &self,
        page: &mut Page,
        camera: &Camera,
        pose: Affine3A,
        brightness: f32,
        bold: bool,
    ) {
        let light = |depth: f32| brightness * lerp(0.8, 0.5, (depth - pose.translation.z) / REACH);
        for edge in &self.edges {
            let [from, to] = edge.map(|corner| pose.transform_point3(corner));
            let Some([from, to]) = camera.project_line(from, to) else { continue };
            draw::line_points(from.at, to.at, |at, t| {
                let light = lerp(light(from.depth), light(to.depth), t);
                let halo = if bold {
                    &[(0, 0, 1.0), (1, 0, 0.8), (0, 1, 0.7)][..]
                } else {
                    &[(0, 0, 1.0)]
                };
                for &(x, y, share) in halo {
                    // Where wires cross, the brighter one is the nearer.
                    if let Some(pixel) = page.get_mut(at.x + x, at.y + y) {
                        let beneath = if *pixel <= WIRE.last() { *pixel } else { 0 };
                        *pixel = beneath.max(WIRE.at(light * share));
                    }
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cube_has_twelve_edges_of_one_length() {
        let lengths: Vec<_> = cube_edges().iter().map(|[from, to]| from.distance(*to)).collect();
        assert_eq!(lengths, [70.0; 12]);
    }
}
