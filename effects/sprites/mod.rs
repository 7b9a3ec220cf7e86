//! A ship patrols an alien planet with a flock in its wake.
//!
//! A sprite is a rectangle of pixels in which index 0 isn't drawn. Flipping gets more pictures out
//! of one for free: the ship is drawn facing right only, and a bird's wing beat is one picture and
//! its upside-down twin. The depth is parallax: each ridge is a wide sprite, and the farther ones
//! slide by more slowly.

mod lesson;
mod patrol;
mod scenery;

use anyhow::Result;
use glam::{BVec2, IVec2, Vec2, vec2};
use lesson::{STAGE, STEPS, Stage};
use mode13h::draw::Sprite;
use mode13h::effect::option::{AnyOption, Count, PaletteOption, PictureOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::formats::{Fit, FittedPicture};
use mode13h::vga::{CENTER, Page, Screen, Shades};

use crate::shared::options::{SCENERY, SIZE, SPEED, X, Y};

/// The colour key: this index is a hole in a sprite, through which the page shows.
const TRANSPARENT: u8 = 0;

/// Masked blit: copies a sprite to the page but for its holes. To flip it, read it from the other
/// end:
///
///   page[corner + (x, y)] = sprite[width - 1 - x, y]        when it is flipped in x
///
/// The show uses `draw::sprite`, which does many pixels at a stroke, and its twin that stretches.
fn blit(page: &mut Page, sprite: &Sprite, corner: IVec2, flip: BVec2) {
    let (width, height) = (sprite.width() as i32, sprite.height() as i32);
    for y in 0..height {
        for x in 0..width {
            let column = if flip.x { width - 1 - x } else { x };
            let row = if flip.y { height - 1 - y } else { y };
            let index = sprite.get(column, row);
            if index != TRANSPARENT {
                // `put` ignores a pixel that is off the page.
                page.put(corner.x + x, corner.y + y, index);
            }
        }
    }
}

/// A ridge is a sprite this many pixels wide, whose ends match.
const RIDGE_WIDTH: usize = 512;
/// Parallax scrolling: from far to near, each ridge moves this many pixels for each that the camera
/// does. That is one over its distance, so spreading these out makes the land deeper.
const PARALLAX: [f32; 4] = [0.1, 0.24, 0.5, 1.0];

/// The left edges of the two copies of a ridge that between them cover the screen:
///
///   left = -(camera * parallax mod RIDGE_WIDTH)
fn ridge_edges(camera: f32, parallax: f32) -> [f32; 2] {
    let left = -(camera * parallax).round().rem_euclid(RIDGE_WIDTH as f32);
    [left, left + RIDGE_WIDTH as f32]
}

const FLOCK: Count = Count::new("flock", 14, 0..=500, "How many birds follow the ship");
const PALETTE: PaletteOption = PaletteOption::new("palette", "chrome", "The hull's colours");
const SPRITE: PictureOption = PictureOption::new("sprite", "A ship of your own, facing right");
const PICTURE: PictureOption = PictureOption::new("picture", "A background in place of the planet");

const OPTIONS: &[&dyn AnyOption] =
    &[&FLOCK, &SPRITE, &PICTURE, &SPEED, &PALETTE, &SCENERY.with_default("sunset"), &X, &Y, &SIZE];

pub const EFFECT: Definition =
    Definition::new::<Sprites>("sprites", "A ship and a flock over an alien planet, in parallax")
        .with_options(OPTIONS)
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct Sprites {
    world: Option<scenery::World>,
    /// These are the user's own, in place of the ship and the world.
    pictures: Pictures,
    patrol: patrol::Patrol,
    speed: Dial,
    stage: Stage,
}

impl Effect for Sprites {
    fn new(setup: &Setup) -> Result<Self> {
        let (stage, speed) = (setup.get(&STAGE)?, setup.dial(&SPEED)?);
        let world = scenery::World::new(setup, stage)?;
        let pictures = Pictures::new(setup, world.is_some())?;
        Ok(Self { world, pictures, patrol: patrol::Patrol::new(setup)?, speed, stage })
    }

    fn color_count(&self) -> usize {
        self.pictures.color_count()
    }

    /// Sprites have no depth: what is drawn later is in front.
    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        // The camera follows the ship, which is why the ridges turn back when it does.
        if let Some(world) = &mut self.world {
            world.draw(screen, patrol::PAN.at(time));
        }
        // A user's pictures keep their own timing, whatever the speed.
        self.pictures.draw(screen, clock.seconds());
        self.patrol.set_colors(&mut screen.palette);
        if self.stage < Stage::Sliding {
            return lesson::draw(&mut screen.page, self.stage, &self.patrol, time);
        }
        self.patrol.draw(&mut screen.page, self.pictures.ship(clock.seconds()), time, clock);
    }
}

/// A user's ship is shrunk to fit in this many pixels.
const SHIP_ROOM: Vec2 = vec2(150.0, 100.0);
/// Beside a user's background, a user's ship gets this many colours.
const SHIP_COLORS: usize = 64;
const ALL_THAT_ARE_LEFT: usize = 256;

/// A user's own ship and background, and the palette slots that they get.
struct Pictures {
    ship: Option<FittedPicture>,
    background: Option<FittedPicture>,
    /// The effect's own art has these slots.
    taken: Shades,
}

impl Pictures {
    fn new(setup: &Setup, has_world: bool) -> Result<Self> {
        let picture = setup.get(&PICTURE)?.filter(|_| setup.is_bottom());
        let taken = if has_world { scenery::SLOTS } else { patrol::ART_SLOTS };
        let shades = taken.then(if picture.is_some() { SHIP_COLORS } else { ALL_THAT_ARE_LEFT });
        let ship = (setup.get(&SPRITE)?).map(|ship| {
            ship.trimmed_for(SHIP_ROOM).animated_in_box(SHIP_ROOM, Fit::Shrink, shades)
        });
        let first_left = ship.as_ref().map_or(taken.end(), FittedPicture::end) as u8;
        let rest = Shades::new(first_left, ALL_THAT_ARE_LEFT);
        let background = picture.map(|own| own.animated_in_box(2.0 * CENTER, Fit::Cover, rest));
        Ok(Self { ship, background, taken })
    }

    fn color_count(&self) -> usize {
        self.background.as_ref().or(self.ship.as_ref()).map_or(self.taken.end(), FittedPicture::end)
    }

    fn ship(&self, seconds: f64) -> Option<&Sprite> {
        self.ship.as_ref().map(|ship| &ship.frames()[ship.frame_at(seconds)])
    }

    /// Draws the background, and sets the colours of both.
    fn draw(&self, screen: &mut Screen, seconds: f64) {
        if let Some(background) = &self.background {
            background.draw_at(&mut screen.page, CENTER, seconds);
        }
        for art in self.ship.iter().chain(&self.background) {
            art.set_colors(&mut screen.palette, seconds);
        }
    }
}
