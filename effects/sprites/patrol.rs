//! The ship and the birds: their art, drawn as text, and their flight.
//!
//! The ship flies a figure of eight, a Lissajous curve. Each bird flies the same one, a little
//! later.

use anyhow::Result;
use glam::{BVec2, Vec2, vec2};
use mode13h::draw::{self, Blit, Sprite};
use mode13h::effect::{Clock, Setup};
use mode13h::math::{Noise, phase, wave};
use mode13h::vga::{Color, Page, Palette, Ramp, Shades};

use super::{FLOCK, PALETTE};
use crate::shared::dials::{Placement, PlacementDials};
use crate::shared::math::Lfo;
use crate::shared::title::scale2x;

/// The characters of the art, in palette order: the mask, the hull, then [`TRIM`].
const LEGEND: &str = ".q123456WrRcCY";
const HULL: Shades = Shades::new(1, 8);
const TRIM: [Color; 5] = [
    Color::new(38, 5, 10),
    Color::new(60, 17, 14),
    Color::new(3, 26, 38),
    Color::new(16, 52, 58),
    Color::new(63, 54, 20),
];
pub const ART_SLOTS: Shades = Shades::new(1, HULL.count() + TRIM.len());

const FLAMES: [&str; 2] = [
    "......rrRRY  ..rrRRYYWWW  rRRRYYYWWWW  .....rrRRYY",
    "........rRY  .....rRYYWW  ...rrRYYWWW  .......rRYY",
];
const BIRD: &str = "
    .CC..........  ..CCC........  ..cCCW.......  ...cCCC..qq..  qq.qcCCqqWWq.  .cCCCCCCCWqYY
    qq.qccccccqq.  .............  .............  .............  .............";

/// The flame starts at this row of the hull.
const FLAME_ROW: i32 = 8;

pub fn bird() -> Sprite {
    Sprite::from_art(BIRD, LEGEND)
}

/// Gives the ship with each of its flames behind it, at twice the size of the art.
pub fn ships() -> [Sprite; 2] {
    let hull = Sprite::from_art(include_str!("ship.txt"), LEGEND);
    FLAMES.map(|flame| {
        let flame = Sprite::from_art(flame, LEGEND);
        let art = |x, y| hull.get(x - flame.width() as i32, y).max(flame.get(x, y - FLAME_ROW));
        let width = hull.width() + flame.width();
        scale2x(&Sprite::from_fn(width, hull.height(), |x, y| art(x as i32, y as i32)))
    })
}

/// A flight there and back takes this many seconds.
const PATROL: f64 = 9.0;
/// These are in pixels. The camera pans, and the ship flies across, climbs and bobs.
pub const PAN: Lfo = Lfo { amplitude: 420.0, period: PATROL, offset: 0.0 };
const ACROSS: Lfo = Lfo { amplitude: 92.0, period: PATROL, offset: 0.5 };
const CLIMB: Lfo = Lfo { amplitude: 24.0, period: PATROL / 2.0, offset: 0.0 };
const BOB: Lfo = Lfo { amplitude: 9.0, period: 3.1, offset: 0.0 };
/// The middle of the eight is this many rows above the effect's centre.
const ALTITUDE: f32 = 4.0;
/// The ship turns round this many seconds after it has begun to drift back.
const TURNS_LATE: f64 = 0.25;
/// More of this makes its turn quicker, and it narrows to no less than this share of its length.
const AGILITY: f32 = 3.5;
const NARROWEST: f32 = 0.12;
/// A wing beats, and the flame flickers, once in this many seconds.
pub const WING_BEAT: f64 = 0.36;
const FLICKER: f64 = 0.14;
/// A bird is at least the first of these seconds behind the ship, and up to the second more.
const LAG: (f32, f32) = (0.75, 0.9);
/// The flock is spread over this many pixels, and each bird flutters about its own place.
const SPREAD: Vec2 = vec2(50.0, 84.0);
const FLUTTER: Lfo = Lfo { amplitude: 7.0, period: 2.3, offset: 0.0 };

/// Where a flier is on the patrol.
pub struct Course {
    /// This is in pixels from the effect's centre.
    pub offset: Vec2,
    /// This is its speed to the right, from -1 to 1.
    pub heading: f32,
}

pub fn course(time: f64) -> Course {
    let offset = vec2(ACROSS.at(time), -ALTITUDE - (CLIMB.at(time) + BOB.at(time)));
    // The speed of a sine is the same sine, a quarter of a period on.
    Course { offset, heading: wave(time + (ACROSS.offset - TURNS_LATE) + PATROL / 4.0, PATROL) }
}

pub struct Patrol {
    pub ships: [Sprite; 2],
    pub bird: Sprite,
    flock: usize,
    noise: Noise,
    placement: PlacementDials,
    hull: Ramp,
}

impl Patrol {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            ships: ships(),
            bird: bird(),
            flock: setup.get(&FLOCK)?,
            noise: setup.noise(),
            placement: PlacementDials::new(setup)?,
            hull: setup.get(&PALETTE)?,
        })
    }

    pub fn set_colors(&self, palette: &mut Palette) {
        palette.ramp(HULL, &self.hull);
        palette.set(HULL.last() + 1, &TRIM);
    }

    pub fn draw(&self, page: &mut Page, own_ship: Option<&Sprite>, time: f64, clock: &Clock) {
        let Placement { center, size: scale } = self.placement.at(clock);
        for bird in 0..self.flock as i32 {
            let [lag, across, down] = [0, 1, 2].map(|salt| self.noise.cell(bird, salt));
            let time = time - f64::from(LAG.0 + lag * LAG.1);
            let flutter = FLUTTER.at(time + f64::from(down) * PATROL);
            let wander = (vec2(across, down) - 0.5) * SPREAD + flutter;
            let Course { offset, heading } = course(time);
            let flip = BVec2::new(heading < 0.0, phase(time, WING_BEAT) < 0.5);
            let at = center + offset * scale + wander * scale;
            put(page, &self.bird, at, self.bird.size() * scale, flip);
        }
        let ship = own_ship.unwrap_or(&self.ships[usize::from(phase(time, FLICKER) < 0.5)]);
        // The ship narrows as it turns, and has flipped by the time it widens again.
        let Course { offset, heading } = course(time);
        let narrowing = vec2((heading.abs() * AGILITY).clamp(NARROWEST, 1.0), 1.0);
        let flip = BVec2::new(heading < 0.0, false);
        put(page, ship, center + offset * scale, ship.size() * narrowing * scale, flip);
    }
}

/// Draws a sprite around `center`, stretched to `size`.
fn put(page: &mut Page, sprite: &Sprite, center: Vec2, size: Vec2, flip: BVec2) {
    let blit = Blit::MASKED.flip_x(flip.x).flip_y(flip.y);
    draw::stretched_sprite(page, sprite, (center - size / 2.0).round(), size, blit);
}

#[test]
fn at_its_own_size_a_sprite_is_put_as_the_plain_blit_puts_it() {
    let [ship, _] = ships();
    for corner in [vec2(100.0, 80.0), vec2(-30.0, -9.0), vec2(280.0, 185.0)] {
        for flip in [[false, false], [true, false], [false, true], [true, true]].map(BVec2::from) {
            let [mut plain, mut tuned] = [(); 2].map(|()| Page::from_fn(|x, y| (x ^ y) as u8));
            super::blit(&mut plain, &ship, corner.as_ivec2(), flip);
            put(&mut tuned, &ship, corner + ship.size() / 2.0, ship.size(), flip);
            assert!(plain == tuned, "at {corner}, flipped {flip}");
        }
    }
}
