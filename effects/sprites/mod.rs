//! A ship patrols an alien planet with a flock in its wake.
//!
//! A sprite is a rectangle of pixels in which index 0 isn't drawn. Flipping gets more pictures out
//! of one for free: the ship is drawn facing right only, and a bird's wing beat is one picture and
//! its upside-down twin. The depth is parallax: each ridge is a wide sprite, and the farther ones
//! slide by more slowly.

mod art;
mod lesson;
mod options;
mod patrol;
mod pictures;
mod scenery;

use anyhow::Result;
use glam::{BVec2, IVec2};
use lesson::{STAGE, STEPS, Stage};
use mode13h::draw::Sprite;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::vga::{Page, Screen};

use crate::shared::options::SPEED;

/// This index is a hole in a sprite, through which the page shows.
const CLEAR: u8 = 0;

/// Copies a sprite to the page but for its holes. To flip it, read it from the other end:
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
            if index != CLEAR {
                // `put` ignores a pixel that is off the page.
                page.put(corner.x + x, corner.y + y, index);
            }
        }
    }
}

/// A ridge is a sprite this many pixels wide, whose ends match.
const RIDGE_WIDTH: usize = 512;
/// From far to near, each ridge moves this many pixels for each that the camera does. That is one
/// over its distance, so spreading these out makes the land deeper.
const PARALLAX: [f32; 4] = [0.1, 0.24, 0.5, 1.0];

/// The left edges of the two copies of a ridge that between them cover the screen:
///
///   left = -(camera * parallax mod RIDGE_WIDTH)
fn ridge_edges(camera: f32, parallax: f32) -> [f32; 2] {
    let left = -(camera * parallax).round().rem_euclid(RIDGE_WIDTH as f32);
    [left, left + RIDGE_WIDTH as f32]
}

pub const EFFECT: Definition =
    Definition::new::<Sprites>("sprites", "A ship and a flock over an alien planet, in parallax")
        .with_options(options::ALL)
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct Sprites {
    world: Option<scenery::World>,
    /// These are the user's own, in place of the ship and the world.
    pictures: pictures::Pictures,
    patrol: patrol::Patrol,
    speed: Dial,
    stage: Stage,
}

impl Effect for Sprites {
    fn new(setup: &Setup) -> Result<Self> {
        let (stage, speed) = (setup.get(&STAGE)?, setup.dial(&SPEED)?);
        let world = scenery::World::new(setup, stage)?;
        let pictures = pictures::Pictures::new(setup, world.is_some())?;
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
