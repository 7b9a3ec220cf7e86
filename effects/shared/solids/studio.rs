//! A round stage under a glowing sky, for solids of radius 1 to stand over and cast shadows on.
//!
//! The stage looks the same from all sides, so it is painted once and the camera can still circle.

use anyhow::Result;
use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec2, vec3};
use mode13h::draw::{Paint, Table};
use mode13h::effect::Setup;
use mode13h::math::{phase, smoothstep};
use mode13h::scene::{Camera, Material, Mesh, View};
use mode13h::vga::{PIXEL_ASPECT, Page, Ramp, Screen, Shades};

/// The stage's height, in world units.
pub const FLOOR: f32 = -1.08;
const EYE: Vec3 = vec3(0.0, 0.6, -3.3);
const TARGET: Vec3 = vec3(0.0, -0.12, 0.0);
/// How far a shadow falls to the side and away, for each unit of height.
const SLANT: Vec2 = vec2(0.3, 0.12);
/// A mesh with more triangles than this isn't worth drawing twice.
const MOST_SHADOW_TRIANGLES: usize = 150_000;

pub struct Studio {
    center: Vec2,
    size: f32,
    lit: Shades,
    shaded: Shades,
    /// There is scenery only when the effect is the bottom layer.
    scenery: Option<Stagecloth>,
}

struct Stagecloth {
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
        let (lit, shaded) = (after.then(32), after.then(32).then(Self::COLORS - 32));
        let (center, size) = (setup.center()?, setup.size()?);
        let scenery = setup.is_bottom().then(|| Stagecloth {
            page: Page::from_fn(|x, y| {
                let at = (vec2(x as f32, y as f32) - center) * vec2(1.0, -PIXEL_ASPECT);
                lit.dithered(brightness(at / (256.0 * size)), x, y)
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
        Ok(Self { center, size, lit, shaded, scenery })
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

    /// The camera, `angle` radians round from the front.
    pub fn camera(&self, angle: f32) -> Camera {
        let eye = Quat::from_rotation_y(angle) * EYE;
        Camera::looking_at(eye, TARGET).centered_on(self.center).zoomed(self.size)
    }

    pub fn draw(&self, screen: &mut Screen) {
        let Some(Stagecloth { page, ramp, .. }) = &self.scenery else { return };
        screen.page.copy_from(page);
        screen.palette.fill(self.lit, |t| ramp.at(0.7 * t));
        screen.palette.fill(self.shaded, |t| ramp.at(0.33 * t));
    }

    /// Darkens the stage under a mesh, by drawing the mesh squashed flat. Draw shadows first.
    pub fn shadow(&self, view: &mut View, mesh: &Mesh, place: Affine3A) {
        let Some(scenery) = &self.scenery else { return };
        if (1..=MOST_SHADOW_TRIANGLES).contains(&mesh.triangles().len()) {
            let fall = vec3(-SLANT.x, 1.0, -SLANT.y);
            let flatten = Mat3::from_cols(Vec3::X, Vec3::Y - fall, Vec3::Z);
            let flatten = Affine3A::from_mat3_translation(flatten, fall * FLOOR);
            let darken = Material::unlit(Paint::color(0).blended(&scenery.shadow));
            view.draw(mesh, flatten * place, &darken);
        }
    }
}

/// What lies along the line of sight that is `off` from straight ahead.
fn brightness(off: Vec2) -> f32 {
    let ahead = (TARGET - EYE).normalize();
    let ray = ahead + Vec3::X * off.x + ahead.cross(Vec3::X) * off.y;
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
