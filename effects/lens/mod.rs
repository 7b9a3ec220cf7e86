//! Glass balls that bounce over a picture.
//!
//! A ray of sight bends where it enters the glass, by Snell's law, and so lands nearer the middle
//! than it was aimed. Where it lands depends only on the pixel's place in the lens. One table holds
//! that for every pixel, with a level of light for the rim, the highlight and the shadow, and moving
//! the lens only moves the table.

mod board;
mod bounce;
mod glass;
mod options;
mod table;

use anyhow::Result;
use board::Sparks;
use bounce::RADII;
use glam::{IVec2, Vec2, Vec3};
use mode13h::draw::Table;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::vga::{HEIGHT, Page, Screen, WIDTH};
use table::Lens;

use crate::shared::dials::{Mount, Stance};
use crate::shared::options::{LARGEST_SIZE, SPEED};
use crate::shared::surface::relit::Relit;

/// The glass is this many times as deep as a half ball. Deeper glass magnifies more.
const DEPTH: f32 = 1.5;

/// Follows the ray of sight through a point `at`, in radii from the lens's centre. It returns how
/// far aside the ray lands, also in radii, and what happens to the light, from -1 to 1.
#[inline]
fn trace(at: Vec2, refraction: f32) -> (Vec2, f32) {
    if at.length() >= 1.0 {
        return (Vec2::ZERO, glass::shadow(at));
    }
    // On a ball of radius 1, a point of the surface is also the way that the surface faces.
    let normal = at.extend((1.0 - at.length_squared()).max(0.0).sqrt());
    // sin(angle inside) = sin(angle outside) / refraction, with both measured from the normal
    let bent = Vec3::NEG_Z.refract(normal, 1.0 / refraction);
    // aside = the bent ray's slope * the depth of the glass here
    (bent.truncate() / -bent.z * normal.z * DEPTH, glass::shine(normal))
}

/// Draws a lens from its table. It reads from a copy of the page, or it would magnify itself.
fn look_through(lens: &Lens, center: IVec2, page: &mut Page, beneath: &Page, light: &Table) {
    lens.for_each_pixel(page, center, |at, ray| {
        // pixel = light[level][beneath[at + aside]]
        let x = (at.x + i32::from(ray.aside.x)).clamp(0, WIDTH as i32 - 1);
        let y = (at.y + i32::from(ray.aside.y)).clamp(0, HEIGHT as i32 - 1);
        light.get(ray.level, beneath.rows()[y as usize][x as usize])
    });
}

pub const EFFECT: Definition =
    Definition::new::<Lenses>("lens", "Glass balls that bounce over a circuit board")
        .with_options(options::ALL);

struct Lenses {
    art: Relit,
    sparks: Option<Sparks>,
    lenses: Vec<Lens>,
    beneath: Page,
    speed: Dial,
    refraction: Dial,
    mount: Mount,
}

impl Effect for Lenses {
    fn new(setup: &Setup) -> Result<Self> {
        let (art, sparks) = match setup.get(&options::PICTURE)? {
            Some(picture) => (Relit::of(&picture), None),
            None => board::paint(setup).map(|(art, sparks)| (art, Some(sparks)))?,
        };
        let radii = &RADII[..setup.get(&options::LENSES)?];
        Ok(Self {
            art,
            sparks,
            lenses: radii.iter().map(|radius| Lens::blank(radius * LARGEST_SIZE)).collect(),
            beneath: Page::default(),
            speed: setup.dial(&SPEED)?,
            refraction: setup.dial(&options::REFRACTION)?,
            mount: Mount::new(setup)?,
        })
    }

    fn color_count(&self) -> usize {
        Relit::COLORS
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        let (time, refraction) = (self.speed.integral(clock), self.refraction.at(clock));
        let Stance { center, size } = self.mount.at(clock);
        palette.clone_from(&self.art.palette);
        page.copy_from(&self.art.page);
        if let Some(sparks) = &self.sparks {
            sparks.draw(page, time);
        }
        for (number, lens) in self.lenses.iter_mut().enumerate().rev() {
            let radius = RADII[number] * size;
            // The table is made again, in place, only if the radius or the refraction has changed.
            lens.grind(radius, refraction, trace);
            let at = center + bounce::offset(number, radius, time, clock.beat());
            self.beneath.copy_from(page);
            look_through(lens, at.round().as_ivec2(), page, &self.beneath, &self.art.light);
        }
    }
}
