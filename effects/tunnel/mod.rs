//! A tunnel from two tables.
//!
//! Looking down a pipe, a pixel's angle around the middle says how far round the wall it is, and
//! one over its distance from the middle says how deep. Neither ever changes, so both are worked
//! out once. Adding to every depth flies forward, and adding to every angle rolls. The tables are
//! larger than the screen, and sliding the screen over them seems to turn the head. In the middle
//! the wall is too fine for pixels, so it gives way to blurred copies, and then to fog.

mod panel;

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::Table;
use mode13h::effect::option::Count;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{atan2, phase, smoothstep, wave};
use mode13h::vga::{Color, HEIGHT, PIXEL_ASPECT, Screen, Shades, WIDTH};
use panel::panel;

use crate::effects::shared::dials::Steering;
use crate::effects::shared::options::{ACCENT, LIGHT, PITCH, SPEED, YAW};
use crate::effects::shared::surface::inlay::{self, PALETTE, PICTURE};
use crate::effects::shared::surface::skin::Skin;

/// How far the view can wander each way, in pixels.
const MARGIN: Vec2 = vec2(72.0, 40.0);
const COLUMNS: usize = WIDTH + 2 * MARGIN.x as usize;
const ROWS: usize = HEIGHT + 2 * MARGIN.y as usize;
/// The tile's side in texels, and in the fixed point that wraps around as the tile does.
const SIDE: usize = 128;
const WRAP: f32 = 65_536.0;
/// The tile, and three ever more blurred copies.
const BLURS: usize = 4;
/// The wall is one of its own radii away at this many pixels from the middle.
const FOCAL_LENGTH: f32 = 120.0;
/// [`Ray::distance`] counts this many steps in a radius.
const STEPS: f32 = 32.0;
const LEVELS: Shades = Shades::new(0, Table::LEVELS as usize);

/// What one pixel sees.
#[derive(Clone, Copy)]
struct Ray {
    angle: u16,
    depth: u16,
    /// This is the depth again, coarse and not wrapped around, for looking up the light.
    distance: u8,
    blur: u8,
}

fn ray(x: usize, y: usize, tiles: f32) -> Ray {
    let middle = vec2(COLUMNS as f32 - 1.0, ROWS as f32 - 1.0) / 2.0;
    let at = (vec2(x as f32, y as f32) - middle) * vec2(1.0, PIXEL_ASPECT);
    let distance = FOCAL_LENGTH / at.length();
    // This many tiles to a radius keeps them square.
    let depth = distance * tiles / TAU;
    let texels_per_pixel = depth * SIDE as f32 / at.length();
    // Neighbours disagree a little about the distance, which hides the steps in the fog.
    let dither = [[0.0, 0.5], [0.75, 0.25]][y % 2][x % 2];
    Ray {
        // The wall has a slight thread, as a rifle's barrel has.
        angle: wrapped((atan2(at.x, at.y) / TAU + 0.03 * distance) * tiles),
        depth: wrapped(-depth),
        distance: (distance * STEPS * (0.94 + 0.12 * dither)) as u8,
        blur: ((texels_per_pixel * (0.8 + 0.4 * dither)) as u8).clamp(1, 1 << (BLURS - 1)).ilog2()
            as u8,
    }
}

/// The fraction of a number of tiles.
fn wrapped(tiles: f32) -> u16 {
    (tiles * WRAP) as i32 as u16
}

const TILES: Count = Count::new("tiles", 6, 1..=12, "How many tiles go round the wall");

pub const EFFECT: Definition = Definition::new::<Tunnel>("tunnel", "A flight down an endless pipe")
    .with_options(&[
        &PICTURE,
        &TILES,
        &PALETTE.with_default("ocean"),
        &ACCENT.with_default("fire"),
        &LIGHT,
        &SPEED,
        &YAW,
        &PITCH,
    ]);

struct Tunnel {
    rays: Vec<Ray>,
    walls: Box<[[[u8; SIDE]; SIDE]; BLURS]>,
    skin: Skin,
    light: Dial,
    speed: Dial,
    steering: Steering,
}

impl Effect for Tunnel {
    fn new(setup: &Setup) -> Result<Self> {
        let skin = inlay::skin(setup, SIDE, || panel(setup.noise(), SIDE))?;
        let mut walls = Box::new([[[0; SIDE]; SIDE]; BLURS]);
        for (blur, (wall, small)) in walls.iter_mut().zip(skin.texture.levels()).enumerate() {
            for (y, row) in (0..).zip(wall) {
                *row = std::array::from_fn(|x| small.get(x as i32 >> blur, y >> blur));
            }
        }
        let tiles = setup.get(&TILES)? as f32;
        let mut rays = Vec::with_capacity(COLUMNS * ROWS);
        for y in 0..ROWS {
            rays.extend((0..COLUMNS).map(|x| ray(x, y, tiles)));
        }
        let (light, speed) = (setup.dial(&LIGHT)?, setup.dial(&SPEED)?);
        Ok(Self { rays, walls, skin, light, speed, steering: Steering::new(setup)? })
    }

    fn color_count(&self) -> usize {
        self.skin.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        // The more of the margin that a glance takes, the less is left to wander over.
        let widest = MARGIN * vec2(1.0, PIXEL_ASPECT) / FOCAL_LENGTH;
        let glance = self.steering.glance(clock, widest) / widest * vec2(1.0, -1.0);
        let wander = vec2(wave(time + 0.7, 9.0), wave(time - 0.4, 6.4)) * (1.0 - glance.abs());
        let corner = MARGIN * (1.0 + glance + wander);
        let travel = wrapped(phase(time + 0.7 * f64::from(wave(time - 4.0, 12.0)), 0.9));
        let roll = wrapped(phase(time, 9.0) + 1.3 * wave(time, 14.0));
        // Once a bar, a ring of light comes up from the deep.
        let flare = 7.0 - 8.0 * phase(clock.beat() + 2.0, 4.0);
        let levels: [u8; 256] = std::array::from_fn(|distance| {
            let distance = distance as f32 / STEPS;
            let fog = smoothstep(7.0, -1.0, distance);
            let lit = 0.6 * fog * fog + 0.3 * smoothstep(0.7, 0.0, (distance - flare).abs()) * fog;
            LEVELS.at(lit)
        });

        let texel = |place: u16| usize::from(place) * SIDE / WRAP as usize;
        let rays = self.rays[corner.y as usize * COLUMNS + corner.x as usize..].chunks(COLUMNS);
        for (row, rays) in screen.page.rows_mut().iter_mut().zip(rays) {
            for (pixel, ray) in row.iter_mut().zip(rays) {
                let level = levels[usize::from(ray.distance)];
                let (u, v) = (ray.angle.wrapping_add(roll), ray.depth.wrapping_sub(travel));
                let wall = &self.walls[usize::from(ray.blur) % BLURS];
                *pixel = self.skin.shades.get(level, wall[texel(v)][texel(u)]);
            }
        }
        self.skin.set_colors(&mut screen.palette);
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
    }
}
