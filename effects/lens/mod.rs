//! Glass balls that bounce over a picture.
//!
//! A ray of sight bends where it enters the glass, by Snell's law, and so lands nearer the middle
//! than it was aimed. Where it lands depends only on the pixel's place in the lens. One table holds
//! that for every pixel, with a level of light for the rim, the highlight and the shadow, and moving
//! the lens only moves the table.

mod board;
mod glass;

use anyhow::Result;
use board::{PALETTE, Sparks};
use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use glass::glass;
use mode13h::draw::Table;
use mode13h::effect::option::{Count, Number, PictureOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{phase, smoothstep, wave};
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, Screen, WIDTH};

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{ACCENT, FONT, LARGEST_SIZE, SIZE, SPEED, TITLE, X, Y};
use crate::effects::shared::surface::relit::Relit;

/// Where the shadow falls, in radii.
const SHADOW: Vec2 = vec2(0.2, 0.26);

/// One pixel of a lens or its shadow.
#[derive(Clone, Copy)]
struct Refracted {
    /// The pixel shows the one that is this far from it.
    bend: [i16; 2],
    level: u8,
}

#[derive(Default)]
struct Lens {
    radius: f32,
    refraction: f32,
    /// The table's top left is this far from the lens's centre.
    corner: IVec2,
    width: usize,
    rays: Vec<Refracted>,
}

impl Lens {
    /// A lens that has yet to be ground, with room for a table of any radius up to `largest`.
    fn blank(largest: f32) -> Self {
        let side = (largest * (2.1 + SHADOW.max_element())) as usize + 3;
        Self { rays: Vec::with_capacity(side * side), ..Self::default() }
    }

    /// Works out the table, unless it is for this radius and this glass already.
    fn grind(&mut self, radius: f32, refraction: f32) {
        if (radius, refraction) == (self.radius, self.refraction) {
            return;
        }
        let radii = vec2(radius, radius / PIXEL_ASPECT);
        let (corner, end) = ((-radii - 1.0).as_ivec2(), (radii * (1.1 + SHADOW)).as_ivec2());
        let ray = |x, y| {
            let at = ivec2(x, y).as_vec2() / radii;
            let (bend, light) = if at.length() < 1.0 {
                let normal = at.extend((1.0 - at.length_squared()).max(0.0).sqrt());
                let bent = Vec3::NEG_Z.refract(normal, 1.0 / refraction);
                // The glass is half as deep again as a half ball, to magnify more.
                (bent.truncate() / -bent.z * normal.z * 1.5, glass(normal))
            } else {
                (Vec2::ZERO, -0.6 * smoothstep(1.08, 0.8, at.distance(SHADOW)))
            };
            let level = (f32::from(Table::NEUTRAL) + 16.0 * light).round().clamp(0.0, 31.0) as u8;
            Refracted { bend: (bend * radii).round().as_i16vec2().into(), level }
        };
        self.rays.clear();
        for y in corner.y..=end.y {
            self.rays.extend((corner.x..=end.x).map(|x| ray(x, y)));
        }
        (self.radius, self.refraction) = (radius, refraction);
        (self.corner, self.width) = (corner, (end.x - corner.x + 1) as usize);
    }

    fn draw(&self, page: &mut Page, beneath: &Page, center: IVec2, light: &Table) {
        let corner = center + self.corner;
        let (left, cut) = (corner.x.max(0), (-corner.x).max(0) as usize);
        for (y, rays) in (corner.y..).zip(self.rays.chunks(self.width)) {
            let Some(row) = page.rows_mut().get_mut(y as usize) else { continue };
            let pixels = (left..).zip(row.iter_mut().skip(left as usize));
            for ((x, pixel), ray) in pixels.zip(rays.iter().skip(cut)) {
                let from_x = (x + i32::from(ray.bend[0])).clamp(0, WIDTH as i32 - 1);
                let from_y = (y + i32::from(ray.bend[1])).clamp(0, HEIGHT as i32 - 1);
                *pixel = light.get(ray.level, beneath.rows()[from_y as usize][from_x as usize]);
            }
        }
    }
}

const PICTURE: PictureOption = PictureOption::new("picture", "What lies under the glass");
const LENSES: Count = Count::new("lenses", 3, 1..=RADII.len(), "How many lenses there are");
const REFRACTION: Number =
    Number::new("refraction", 1.5, 1.0..=2.4, "How light bends: 1.33 in water, 2.4 in diamond")
        .movable();

pub const EFFECT: Definition =
    Definition::new::<Lenses>("lens", "Glass balls that bounce over a circuit board").with_options(
        &[&PICTURE, &LENSES, &REFRACTION, &SPEED, &TITLE, &FONT, &PALETTE, &ACCENT, &X, &Y, &SIZE],
    );

/// The lenses have these radii, in pixels.
const RADII: [f32; 4] = [56.0, 31.0, 22.0, 16.0];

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
        let (art, sparks) = match setup.get(&PICTURE)? {
            Some(picture) => (Relit::of(&picture), None),
            None => board::paint(setup).map(|(art, sparks)| (art, Some(sparks)))?,
        };
        let radii = &RADII[..setup.get(&LENSES)?];
        Ok(Self {
            art,
            sparks,
            lenses: radii.iter().map(|radius| Lens::blank(radius * LARGEST_SIZE)).collect(),
            beneath: Page::default(),
            speed: setup.dial(&SPEED)?,
            refraction: setup.dial(&REFRACTION)?,
            mount: Mount::new(setup)?,
        })
    }

    fn color_count(&self) -> usize {
        Relit::COLORS
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        let (Stance { center, size }, refraction) =
            (self.mount.at(clock), self.refraction.at(clock));
        palette.clone_from(&self.art.palette);
        page.copy_from(&self.art.page);
        if let Some(sparks) = &self.sparks {
            sparks.draw(page, time);
        }
        for (number, lens) in self.lenses.iter_mut().enumerate().rev() {
            lens.grind(RADII[number] * size, refraction);
            // Each lands once a bar, on a beat of its own.
            let turn = number as f64;
            let flight = phase(clock.beat() + [2.0, 0.0, 1.0, 3.0][number], 4.0);
            let room =
                vec2(160.0 - lens.radius, 100.0 - lens.radius / PIXEL_ASPECT).max(Vec2::ZERO);
            let leap = 1.55 + 0.4 * wave(time + 3.0 * turn - 2.0, 11.0);
            let across = wave(time + 4.3 * turn - 0.5, 9.0 - 1.3 * turn);
            let at = center + room * vec2(across, 1.0 - leap * 4.0 * flight * (1.0 - flight));
            self.beneath.copy_from(page);
            lens.draw(page, &self.beneath, at.round().as_ivec2(), &self.art.light);
        }
    }
}
