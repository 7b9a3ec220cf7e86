//! Bump mapping: a flat picture that seems carved, because of how it takes the light.
//!
//! Each pixel has a height, and the differences between its neighbours' give its slope. A slope
//! that faces the lamp is bright. One that faces halfway between the lamp and the viewer mirrors
//! the lamp, and glints. Nothing moves but the light. The shadow is only the title's own shape,
//! enlarged about the lamp.

mod carving;
mod wall;

use anyhow::Result;
use carving::{Carving, PICTURE};
use glam::{Vec2, vec2};
use mode13h::effect::option::{Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::wave;
use mode13h::vga::{Color, PIXEL_ASPECT, Ramp, Screen, Shades};

use crate::effects::shared::options::{FONT, LIGHT, SCENERY, SPEED, TITLE};

const METAL: Shades = Shades::new(1, 64);
const STONE: Shades = METAL.then(96);

/// The lamp hangs this many pixels in front of the wall: lower makes harsher light.
const LAMP_HEIGHT: f32 = 54.0;
/// A shadow is this much larger than what casts it.
const SHADOW_SPREAD: f32 = 0.11;
/// The lamp's own glow is this many pixels in radius.
const HALO: f32 = 7.0;
/// A faint light from above keeps the title legible when the lamp is far.
const SKYLIGHT: f32 = 0.13;

/// How bright a surface of some slope is under a lamp that lies `to_lamp` across the wall.
#[inline]
fn shine(slope: Vec2, to_lamp: Vec2, gloss: f32) -> f32 {
    let normal = (-slope).extend(1.0).normalize();
    let ray = to_lamp.extend(LAMP_HEIGHT).normalize();
    let facing = normal.dot(ray).max(0.0);
    // This is the square of the cosine between the normal and the halfway direction.
    let mirroring = (facing + normal.z) * (facing + normal.z) / (2.0 + 2.0 * ray.z);
    let glint = (0..4).fold(mirroring.min(1.0), |power, _| power * power);
    0.62 * facing + gloss * glint
}

const LAMP_X: Number =
    Number::new("lamp-x", 160.0, -320.0..=640.0, "The column that the lamp circles").movable();
const LAMP_Y: Number =
    Number::new("lamp-y", 100.0, -200.0..=400.0, "The row that the lamp circles").movable();
const WANDER: Number = Number::new("wander", 1.0, 0.0..=2.0, "How far the lamp strays").movable();
const REACH: Number =
    Number::new("reach", 150.0, 5.0..=600.0, "How many pixels its light carries").movable();
const RELIEF: Number = Number::new("relief", 1.0, 0.0..=3.0, "How deep the carving is").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The title's metal");

pub const EFFECT: Definition =
    Definition::new::<Bump>("bump", "A title or a logo in relief, under a moving lamp")
        .with_options(&[
            &TITLE,
            &FONT,
            &PICTURE,
            &LAMP_X,
            &LAMP_Y,
            &WANDER,
            &REACH,
            &RELIEF,
            &PALETTE,
            &SCENERY.with_default("dawn"),
            &LIGHT,
            &SPEED,
        ]);

struct Bump {
    carving: Carving,
    metal: Ramp,
    stone: Option<Ramp>,
    view: Vec2,
    dials: [Dial; 6],
    speed: Dial,
}

impl Effect for Bump {
    fn new(setup: &Setup) -> Result<Self> {
        let [x, y, wander, reach, relief, light] =
            [LAMP_X, LAMP_Y, WANDER, REACH, RELIEF, LIGHT].map(|option| setup.dial(&option));
        Ok(Self {
            carving: Carving::new(setup)?,
            metal: setup.get(&PALETTE)?,
            stone: setup.is_bottom().then_some(setup.get(&SCENERY)?),
            view: setup.view(),
            dials: [x?, y?, wander?, reach?, relief?, light?],
            speed: setup.dial(&SPEED)?,
        })
    }

    fn color_count(&self) -> usize {
        self.stone.as_ref().map_or(METAL, |_| STONE).end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let [x, y, wander, reach, relief, light] = self.dials.map(|dial| dial.at(clock));
        screen.palette.ramp(METAL, &self.metal);
        self.stone.iter().for_each(|stone| screen.palette.ramp(STONE, stone));
        screen.palette.fade(Color::BLACK, 1.0 - light);
        let time = self.speed.integral(clock);
        let stray = vec2(0.34 * wave(time - 0.7, 6.0), 0.24 * wave(time + 2.4, 4.3));
        let lamp = vec2(x, y) + stray * self.view * wander;

        for (y, row) in screen.page.rows_mut().iter_mut().enumerate() {
            for (x, (pixel, spot)) in row.iter_mut().zip(self.carving.row(y)).enumerate() {
                let at = vec2(x as f32, y as f32);
                let to_lamp = (lamp - at) * vec2(1.0, PIXEL_ASPECT);
                let (slope, square) = (spot.slope * relief, to_lamp.length_squared());
                let lit = shine(slope, to_lamp, spot.gloss) / (1.0 + square / (reach * reach));
                let (fill, halo) = (SKYLIGHT * (1.0 + slope.y), HALO * HALO / (square + HALO));
                if spot.is_metal {
                    *pixel = METAL.dithered((0.14 + fill + 1.1 * lit) * spot.tone + halo, x, y);
                } else if self.stone.is_some() {
                    let shadow = self.carving.cover(at.lerp(lamp, SHADOW_SPREAD * relief.min(1.5)));
                    let lit = (0.4 * fill + lit) * (1.0 - 0.8 * shadow);
                    *pixel = STONE.dithered(lit * spot.tone + halo, x, y);
                }
            }
        }
    }
}
