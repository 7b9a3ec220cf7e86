//! A ship patrols an alien planet with a flock in its wake.
//!
//! A sprite is a rectangle of pixels in which index 0 isn't drawn. Flipping gets more pictures out
//! of one for free: the ship is drawn facing right only, and a bird's wing beat is one picture and
//! its upside-down twin. The depth is parallax: each ridge is a wide sprite, and the farther ones
//! slide by more slowly.

mod art;
mod scenery;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{self, Blit, Sprite};
use mode13h::effect::option::{Count, PaletteOption, PictureOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::formats::{Artwork, Fit};
use mode13h::math::{Noise, phase, wave};
use mode13h::vga::{CENTER, Page, Ramp, Screen, Shades};
use scenery::World;

use crate::effects::shared::dials::{Mount, Stance};
use crate::effects::shared::options::{SCENERY, SIZE, SPEED, X, Y};

/// A flight there and back takes this many seconds.
const PATROL: f64 = 9.0;
/// The camera pans this many pixels to each side.
const PAN: f32 = 420.0;
/// A wing beats, and the flame flickers, once in this many seconds.
const WING_BEAT: f64 = 0.36;
const FLICKER: f64 = 0.14;
/// A user's ship is shrunk to fit in this many pixels.
const SHIP_ROOM: Vec2 = vec2(150.0, 100.0);
/// Beside a user's background, a user's ship gets this many colours.
const SHIP_COLORS: usize = 64;

/// Where a flier is on the patrol.
struct Course {
    /// This is in pixels from the effect's centre.
    offset: Vec2,
    /// This is its speed to the right, from -1 to 1.
    heading: f32,
}

/// The ship flies a figure of eight. Each bird flies the same one, a little later.
fn course(time: f64) -> Course {
    let height = 24.0 * wave(time, PATROL / 2.0) + 9.0 * wave(time, 3.1);
    let offset = vec2(92.0 * wave(time + 0.5, PATROL), -4.0 - height);
    Course { offset, heading: wave(time + 0.25 + PATROL / 4.0, PATROL) }
}

/// Draws a sprite around `center`, stretched to `size`.
fn put(page: &mut Page, sprite: &Sprite, center: Vec2, size: Vec2, blit: Blit) {
    draw::stretched_sprite(page, sprite, (center - size / 2.0).round(), size, blit);
}

const FLOCK: Count = Count::new("flock", 14, 0..=500, "How many birds follow the ship");
const PALETTE: PaletteOption = PaletteOption::new("palette", "chrome", "The hull's colours");
const SPRITE: PictureOption = PictureOption::new("sprite", "A ship of your own, facing right");
const PICTURE: PictureOption = PictureOption::new("picture", "A background in place of the planet");

pub const EFFECT: Definition =
    Definition::new::<Sprites>("sprites", "A ship and a flock over an alien planet, in parallax")
        .with_options(&[
            &FLOCK,
            &SPRITE,
            &PICTURE,
            &SPEED,
            &PALETTE,
            &SCENERY.with_default("sunset"),
            &X,
            &Y,
            &SIZE,
        ]);

struct Sprites {
    ships: [Sprite; 2],
    bird: Sprite,
    flock: usize,
    noise: Noise,
    mount: Mount,
    speed: Dial,
    hull: Ramp,
    world: Option<World>,
    own_ship: Option<Artwork>,
    background: Option<Artwork>,
}

impl Effect for Sprites {
    fn new(setup: &Setup) -> Result<Self> {
        let picture = setup.get(&PICTURE)?.filter(|_| setup.is_bottom());
        let world = if picture.is_some() { None } else { World::new(setup)? };
        let taken = if world.is_some() { scenery::SLOTS } else { art::SLOTS };
        let shades = taken.then(if picture.is_some() { SHIP_COLORS } else { 256 });
        let own_ship = (setup.get(&SPRITE)?).map(|ship| {
            ship.trimmed_for(SHIP_ROOM).animated_in_box(SHIP_ROOM, Fit::Shrink, shades)
        });
        let rest = Shades::new(own_ship.as_ref().map_or(taken.end(), Artwork::end) as u8, 256);
        Ok(Self {
            ships: art::ships(),
            bird: art::bird(),
            flock: setup.get(&FLOCK)?,
            noise: setup.noise(),
            mount: Mount::new(setup)?,
            speed: setup.dial(&SPEED)?,
            hull: setup.get(&PALETTE)?,
            world,
            own_ship,
            background: picture.map(|own| own.animated_in_box(2.0 * CENTER, Fit::Cover, rest)),
        })
    }

    fn color_count(&self) -> usize {
        let own = if self.world.is_some() { scenery::SLOTS } else { art::SLOTS };
        self.background.as_ref().or(self.own_ship.as_ref()).map_or(own.end(), Artwork::end)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        // A user's pictures keep their own timing, whatever the speed.
        let (seconds, time) = (clock.seconds(), self.speed.integral(clock));
        // The camera follows the ship, which is why the ridges turn back when it does.
        if let Some(world) = &mut self.world {
            world.draw(screen, PAN * wave(time, PATROL));
        }
        if let Some(background) = &self.background {
            background.draw_at(&mut screen.page, CENTER, seconds);
        }
        for art in self.own_ship.iter().chain(&self.background) {
            art.set_colors(&mut screen.palette, seconds);
        }
        art::set_colors(&mut screen.palette, &self.hull);

        let (page, Stance { center, size: scale }) = (&mut screen.page, self.mount.at(clock));
        for bird in 0..self.flock as i32 {
            let [lag, across, down] = [0, 1, 2].map(|quirk| self.noise.cell(bird, quirk));
            let time = time - f64::from(0.75 + lag * 0.9);
            let wander = vec2(across - 0.5, down - 0.5) * vec2(50.0, 84.0)
                + 7.0 * wave(time + f64::from(down) * 9.0, 2.3);
            let Course { offset, heading } = course(time);
            let blit = Blit::MASKED.flip_x(heading < 0.0).flip_y(phase(time, WING_BEAT) < 0.5);
            let at = center + offset * scale + wander * scale;
            put(page, &self.bird, at, self.bird.size() * scale, blit);
        }
        let ship = match &self.own_ship {
            Some(own) => &own.frames()[own.frame_at(seconds)],
            None => &self.ships[usize::from(phase(time, FLICKER) < 0.5)],
        };
        // The ship narrows as it turns, and has flipped by the time it widens again.
        let Course { offset, heading } = course(time);
        let narrowing = vec2((heading.abs() * 3.5).clamp(0.12, 1.0), 1.0);
        let blit = Blit::MASKED.flip_x(heading < 0.0);
        put(page, ship, center + offset * scale, ship.size() * narrowing * scale, blit);
    }
}
