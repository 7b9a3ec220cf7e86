//! A round stage under a glowing sky, for solids of radius 1 to stand over and cast shadows on.
//!
//! The stage looks the same from all sides, so it is painted once and the camera can still circle.

use anyhow::Result;
use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec2, vec3};
use mode13h::draw::{Paint, Table};
use mode13h::effect::Setup;
use mode13h::math::{lerp, phase, smoothstep};
use mode13h::scene::{Camera, Material, Mesh, View};
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, Ramp, Screen, Shades};

use super::dials::Placement;

/// The stage's height, in world units.
pub const FLOOR: f32 = -1.08;
pub const EYE: Vec3 = vec3(0.0, 0.6, -3.3);
const TARGET: Vec3 = vec3(0.0, -0.12, 0.0);
/// The camera's focal length is in pixels.
const FOCAL_LENGTH: f32 = 256.0;
/// At size 1, the middle of the stage is this many rows below the centre.
const FOOT: f32 = 56.0;
/// How far a shadow falls to the side and away, for each unit of height.
const SLANT: Vec2 = vec2(0.3, 0.12);
/// A reflection fades away over this many rows.
const GLOSS_ROWS: usize = 80;
/// A mesh with more triangles than this isn't worth drawing twice.
const MAX_SHADOW_TRIANGLES: usize = 150_000;

pub struct Studio {
    rest: Placement,
    lit: Shades,
    shaded: Shades,
    /// There is scenery only when the effect is the bottom layer.
    scenery: Option<Scenery>,
}

struct Scenery {
    page: Page,
    ramp: Ramp,
    /// This turns a lit index into a shaded one. Those stay as they are, so shadows can overlap.
    shadow: Table,
}

impl Studio {
    /// How many slots its scenery takes.
    pub const COLORS: usize = 48;

    /// Its colours come from `ramp`, and go in the slots that follow `after`.
    pub fn new(setup: &Setup, ramp: Ramp, after: Shades) -> Result<Self> {
        Self::painted(setup, ramp, after, round_stage)
    }

    /// Has other scenery: `light` says how bright things are along a line of sight from [`EYE`].
    pub fn painted(
        setup: &Setup,
        ramp: Ramp,
        after: Shades,
        light: impl Fn(Vec3) -> f32,
    ) -> Result<Self> {
        let (lit, shaded) = (after.then(32), after.then(32).then(Self::COLORS - 32));
        let rest = Placement::at_rest(setup)?;
        let scenery = setup.is_bottom().then(|| Scenery {
            page: Page::from_fn(|x, y| {
                let at = (vec2(x as f32, y as f32) - rest.center) * vec2(1.0, -PIXEL_ASPECT);
                lit.dithered(light(sight(at / (FOCAL_LENGTH * rest.size))), x, y)
            }),
            ramp,
            shadow: Table::from_fn(|_, below| {
                if lit.indices().contains(&below) {
                    shaded.nth(usize::from(below - lit.first()) / 2)
                } else {
                    below
                }
            }),
        });
        Ok(Self { rest, lit, shaded, scenery })
    }

    /// One past the highest index in use, its own or those before it.
    pub fn end(&self) -> usize {
        if self.scenery.is_some() { self.shaded.end() } else { self.lit.first().into() }
    }

    /// How bright one of its indices is, from 0 to 1.
    pub fn brightness(&self, index: u8) -> f32 {
        let along = |run: Shades| f32::from(index.saturating_sub(run.first())) / run.count() as f32;
        if index < self.shaded.first() { along(self.lit) } else { 0.5 * along(self.shaded) }
    }

    /// The camera is `angle` radians round from the front, and its lens gives the solid its `placement`.
    pub fn shot(&self, placement: Placement, angle: f32) -> Shot<'_> {
        let eye = Quat::from_rotation_y(angle) * EYE;
        let ahead = (TARGET - eye).normalize();
        let down = Vec3::Y.cross(ahead).normalize().cross(ahead);
        // A shear: moving each point down in proportion to its depth moves them all by as many
        // rows.
        let slope =
            placement.lift(self.rest, FOOT) * PIXEL_ASPECT / (FOCAL_LENGTH * placement.size);
        let shear = Mat3::from_cols(down * ahead.x, down * ahead.y, down * ahead.z) * slope;
        Shot {
            camera: Camera::looking_at(eye, TARGET)
                .centered_on(placement.center)
                .zoomed(placement.size),
            lowering: Affine3A::from_mat3_translation(Mat3::IDENTITY + shear, -(shear * eye)),
            shadow: self.scenery.as_ref().map(|scenery| &scenery.shadow),
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let Some(Scenery { page, ramp, .. }) = &self.scenery else { return };
        screen.page.copy_from(page);
        screen.palette.fill(self.lit, |t| ramp.at(0.7 * t));
        screen.palette.fill(self.shaded, |t| ramp.at(0.33 * t));
    }

    /// Screen-space reflection: shows the finished solids in the floor, upside down about the row
    /// where they meet it.
    pub fn reflect(&self, screen: &mut Screen, foot: f32) {
        if self.scenery.is_none() {
            return;
        }
        let tones = screen.palette.colors().map(|color| color.brightness());
        let (foot, rows) = (foot.clamp(0.0, HEIGHT as f32) as usize, screen.page.rows_mut());
        let (above, below) = rows.split_at_mut(foot);
        for (depth, (image, row)) in above.iter().rev().zip(below).take(GLOSS_ROWS).enumerate() {
            let gloss = 0.85 * (1.0 - depth as f32 / GLOSS_ROWS as f32);
            for (&seen, pixel) in image.iter().zip(row) {
                if seen < self.lit.first() && *pixel >= self.lit.first() {
                    let tone = 1.2 * tones[usize::from(seen)];
                    *pixel = self.lit.at(lerp(self.brightness(*pixel), tone, gloss));
                }
            }
        }
    }
}

/// The studio as it is seen in one frame.
pub struct Shot<'a> {
    pub camera: Camera,
    /// This keeps a shadow on the stage when the lens lifts its solid off.
    lowering: Affine3A,
    shadow: Option<&'a Table>,
}

impl Shot<'_> {
    /// The row of the screen in which the stage lies under a point.
    pub fn foot(&self, point: Vec3) -> Option<f32> {
        Some(self.camera.project(self.lowering.transform_point3(point.with_y(FLOOR)))?.at.y)
    }

    /// Planar shadow: darkens the stage under a mesh, by drawing the mesh squashed flat. Draw
    /// shadows first.
    pub fn shadow(&self, view: &mut View, mesh: &Mesh, place: Affine3A) {
        let Some(shadow) = self.shadow else { return };
        if (1..=MAX_SHADOW_TRIANGLES).contains(&mesh.triangles().len()) {
            let fall = vec3(-SLANT.x, 1.0, -SLANT.y);
            let flatten = Mat3::from_cols(Vec3::X, Vec3::Y - fall, Vec3::Z);
            let flatten = Affine3A::from_mat3_translation(flatten, fall * FLOOR);
            let darken = Material::unlit(Paint::color(0).blended(shadow));
            view.draw(mesh, self.lowering * flatten * place, &darken);
            // A one-sided face casts a shadow whichever way it is turned.
            if !mesh.is_closed() {
                view.draw(mesh, self.lowering * flatten * place, &darken.back_faces());
            }
        }
    }
}

/// The view ray that is `off` from straight ahead.
fn sight(off: Vec2) -> Vec3 {
    let ahead = (TARGET - EYE).normalize();
    ahead + Vec3::X * off.x + ahead.cross(Vec3::X) * off.y
}

fn round_stage(ray: Vec3) -> f32 {
    let haze = smoothstep(0.95, 0.0, ray.x.abs()) * 0.5 + 0.14;
    if ray.y >= 0.0 {
        let glow = smoothstep(0.42, -0.12, ray.y);
        return haze * glow * glow * 1.1;
    }
    let hit = EYE + ray * ((FLOOR - EYE.y) / ray.y);
    let out = vec2(hit.x, hit.z).length();
    // Rings soften with distance, where they would otherwise shimmer.
    let blur = 0.012 + 0.006 * (hit.z - EYE.z) * out;
    let ring = smoothstep(-blur, blur, (phase(out.into(), 1.1) - 0.5).abs() - 0.25);
    let pool = smoothstep(4.6, 0.2, out);
    let ground = 0.06 + pool * 0.62 + ring * (0.05 + 0.13 * pool);
    ground + (haze * 0.8 - ground) * smoothstep(-0.2, 0.02, ray.y)
}
