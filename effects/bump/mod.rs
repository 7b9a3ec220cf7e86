//! Bump mapping: a flat picture that seems carved, because of how it takes the light.
//!
//! Each pixel has a height, and the differences between its neighbours' give its slope. A slope
//! that faces the lamp is bright. One that faces halfway between the lamp and the viewer mirrors
//! the lamp, and glints. Nothing moves but the light. The shadow is only the title's own shape,
//! enlarged about the lamp.

mod carving;
mod finish;
mod lamp;
mod options;
#[cfg(test)]
mod tests;
mod wall;

use anyhow::Result;
use carving::Carving;
use finish::Finish;
use glam::{Vec2, vec2};
use lamp::{Lamp, Lamplighter};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::vga::{PIXEL_ASPECT, Screen};

/// The lamp hangs this many pixels in front of the wall. Lower makes harsher light.
const LAMP_HEIGHT: f32 = 54.0;
/// A surface that faces the lamp squarely is this bright, without its glint.
const MATT: f32 = 0.62;
/// A glint is a cosine that is squared this many times. More makes it smaller and sharper.
const SQUARINGS: u32 = 5;
/// A shadow is about this much larger than what casts it. More makes the title stand further out.
const SHADOW_SPREAD: f32 = 0.11;
/// Shadows grow with the relief only up to this depth.
const DEEPEST_SHADOW: f32 = 1.5;

/// How bright a surface of some slope is, under a lamp that is `to_lamp` away across the wall.
/// A slope is half the difference between the heights on either side, across and down.
#[cfg(test)]
fn plain_shine(slope: Vec2, to_lamp: Vec2, gloss: f32) -> f32 {
    let normal = (-slope).extend(1.0).normalize();
    let ray = to_lamp.extend(LAMP_HEIGHT).normalize();
    let halfway = (ray + glam::Vec3::Z).normalize();
    // shine = MATT * (normal · ray) + gloss * (normal · halfway)³²
    MATT * normal.dot(ray).max(0.0) + gloss * normal.dot(halfway).powi(1 << SQUARINGS)
}

/// The same, without the square root that finding the halfway direction takes.
#[inline]
fn shine(slope: Vec2, to_lamp: Vec2, gloss: f32) -> f32 {
    // This is `normalize`, which in a browser works out its root the long way.
    let unit = |vector: glam::Vec3| vector * vector.length_squared().sqrt().recip();
    let (normal, ray) = (unit((-slope).extend(1.0)), unit(to_lamp.extend(LAMP_HEIGHT)));
    let facing = normal.dot(ray).max(0.0);
    // (normal · halfway)² = (normal · ray + normal.z)² / (2 + 2 * ray.z)
    let squared = (facing + normal.z) * (facing + normal.z) / (2.0 + 2.0 * ray.z);
    let glint = (1..SQUARINGS).fold(squared.min(1.0), |power, _| power * power);
    MATT * facing + gloss * glint
}

pub const EFFECT: Definition =
    Definition::new::<Bump>("bump", "A title or a logo in relief, under a moving lamp")
        .with_options(options::ALL);

struct Bump {
    carving: Carving,
    lamplighter: Lamplighter,
    finish: Finish,
}

impl Effect for Bump {
    fn new(setup: &Setup) -> Result<Self> {
        let (carving, lamplighter) = (Carving::new(setup)?, Lamplighter::new(setup)?);
        Ok(Self { carving, lamplighter, finish: Finish::new(setup)? })
    }

    fn color_count(&self) -> usize {
        self.finish.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        self.finish.set_colors(&mut screen.palette, clock);
        let Lamp { place, reach, relief } = self.lamplighter.at(clock);
        let spread = SHADOW_SPREAD * relief.min(DEEPEST_SHADOW);
        for (y, row) in screen.page.rows_mut().iter_mut().enumerate() {
            for (x, (pixel, spot)) in row.iter_mut().zip(self.carving.row(y)).enumerate() {
                let at = vec2(x as f32, y as f32);
                let to_lamp = (place - at) * vec2(1.0, PIXEL_ASPECT);
                let (slope, square) = (spot.slope * relief, to_lamp.length_squared());
                // light = shine / (1 + distance² / reach²)
                let lit = shine(slope, to_lamp, spot.gloss) / (1.0 + square / (reach * reach));
                let (sky, halo) = (finish::skylight(slope), finish::halo(square));
                if spot.is_metal {
                    *pixel = finish::METAL.dithered(finish::metal(spot, lit, sky) + halo, x, y);
                } else if self.finish.has_wall() {
                    // Stone is in shadow if there is metal a little way toward the lamp.
                    let shadow = self.carving.cover(at.lerp(place, spread));
                    let light = finish::stone(spot, lit, sky, shadow);
                    *pixel = finish::STONE.dithered(light + halo, x, y);
                }
            }
        }
    }
}
