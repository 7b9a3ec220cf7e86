//! Shapes made of balls.
//!
//! A ball looks the same from every side, so it needs no 3D drawing at all: only its centre is
//! rotated and projected, and a ready-made sprite is put there. Drawn from far to near, the sprites
//! hide each other correctly. The sprites hold shades, not colours, and an offset into the palette
//! gives each ball its hue and its dimness. The reflection is the same balls below the floor.

mod dance;
mod formations;
mod lesson;
mod options;
mod room;
mod sprite;

use anyhow::Result;
use formations::Bead;
use lesson::{STAGE, STEPS, Stage};
use mode13h::draw::{self, Blit};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::scene::{Camera, Projected};
use mode13h::vga::{Page, Screen};
use sprite::{BALL, BallSprites};

/// How far each level of dimness has faded into the dark. Four are for depth, two for the floor.
const DIMNESS: [f32; 6] = [0.0, 0.16, 0.32, 0.46, 0.66, 0.82];
const DEPTHS: usize = 4;
/// A formation has a radius of 1. Its balls dim from this z back, by this many levels in each 1.
const FRONT: f32 = -0.9;
const LEVELS_PER_UNIT: f32 = 2.0;
/// The floor is at this y, and a ball above this other one has the fainter reflection.
const FLOOR: f32 = -1.2;
const HIGH: f32 = -0.45;

/// A ball that waits its turn to be drawn.
struct Ball {
    seen: Projected,
    /// This is added to each of the sprite's shades.
    offset: u8,
}

/// Only the centre is projected, by dividing its x and y by its depth. The palette has a run of
/// shades for each hue at each level of dimness, and the offset picks one:
///
///   offset = (hue * levels of dimness + dimness) * shades in a run
fn ball(camera: &Camera, Bead { place, is_accent }: Bead, dimness: usize) -> Option<Ball> {
    let offset = (usize::from(is_accent) * DIMNESS.len() + dimness) * BALL.count();
    Some(Ball { seen: camera.project(place)?, offset: offset as u8 })
}

fn upright(camera: &Camera, bead: Bead) -> Option<Ball> {
    ball(camera, bead, (((bead.place.z - FRONT) * LEVELS_PER_UNIT) as usize).min(DEPTHS - 1))
}

/// A reflection is as far below the floor as its ball is above:
///
///   y = FLOOR - (the ball's y - FLOOR)
fn reflected(camera: &Camera, bead: Bead) -> Option<Ball> {
    let place = bead.place.with_y(2.0 * FLOOR - bead.place.y);
    ball(camera, Bead { place, ..bead }, DEPTHS + usize::from(bead.place.y > HIGH))
}

/// The painter's algorithm: whatever is drawn later hides what was drawn before.
fn far_to_near(balls: &mut [Ball]) {
    balls.sort_unstable_by(|a, b| b.seen.depth.total_cmp(&a.seen.depth));
}

/// Twice as far away takes a sprite that is half as wide.
fn stamp(page: &mut Page, sprites: &mut BallSprites, ball: &Ball, blit: Blit) {
    let sprite = sprites.at_scale(ball.seen.scale);
    draw::sprite(page, sprite, ball.seen.at - sprite.size() / 2.0, blit.offset(ball.offset));
}

pub const EFFECT: Definition = Definition::new::<VectorBalls>(
    "vectorballs",
    "Shiny balls that change formation over a polished floor",
)
.with_options(options::ALL)
.with_step_options(&[&STAGE])
.with_steps(STEPS);

struct VectorBalls {
    dance: dance::Dance,
    room: room::Room,
    sprites: BallSprites,
    /// This is scratch space, kept so that a frame needn't allocate.
    balls: Vec<Ball>,
    stage: Stage,
}

impl Effect for VectorBalls {
    fn new(setup: &Setup) -> Result<Self> {
        let stage = setup.get(&STAGE)?;
        let (dance, room) = (dance::Dance::new(setup, stage)?, room::Room::new(setup, stage)?);
        let sprites = BallSprites::new(dance.ball_radius);
        Ok(Self { dance, room, sprites, balls: Vec::new(), stage })
    }

    fn color_count(&self) -> usize {
        self.room.color_count()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        self.room.draw(screen, clock);
        let (page, beads, view) = (&mut screen.page, self.dance.at(clock), self.room.view(clock));
        self.sprites.size = view.size;
        if let Some(mirror) = &view.mirror {
            self.balls.extend(beads.iter().filter_map(|&bead| reflected(mirror, bead)));
            far_to_near(&mut self.balls);
            for ball in self.balls.drain(..) {
                stamp(page, &mut self.sprites, &ball, Blit::MASKED.flip_y(true));
            }
        }
        self.balls.extend(beads.iter().filter_map(|&bead| upright(&view.camera, bead)));
        far_to_near(&mut self.balls);
        lesson::undo(page, self.stage, &mut self.balls);
        for ball in self.balls.drain(..) {
            stamp(page, &mut self.sprites, &ball, Blit::MASKED);
        }
    }
}
