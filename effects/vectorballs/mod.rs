//! Shapes made of balls.
//!
//! A ball looks the same from every side, so it needs no 3D drawing at all: only its centre is
//! rotated and projected, and a ready-made sprite is put there. Drawn from far to near, the sprites
//! hide each other correctly. The sprites hold shades, not colours, and an offset into the palette
//! gives each ball its hue and its dimness. The reflection is the same balls below the floor.

mod formations;
mod sprite;

use std::f32::consts::TAU;

use anyhow::Result;
use formations::{BALL_RADIUS, BALLS, Bead, formations, model_formation};
use glam::{EulerRot, Quat, Vec2, Vec3, vec2};
use mode13h::draw::{self, Blit};
use mode13h::effect::option::{ModelOption, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{Step, ease, phase, smoothstep, wave};
use mode13h::scene::{Camera, Projected};
use mode13h::vga::{Color, Palette, Ramp, Screen, Shades};
use sprite::{BALL, BallSprites};

use crate::effects::shared::dials::{Mount, Stance, Steering};
use crate::effects::shared::options::{ACCENT, PITCH, SCENERY, SIZE, SPEED, X, Y, YAW};
use crate::effects::shared::scenery::backdrop::Backdrop;
use crate::effects::shared::scenery::floor::check_floor;
use crate::effects::shared::scenery::sky::Sky;

const MODEL: ModelOption = ModelOption::new("A shape whose points replace the formations");
const PALETTE: PaletteOption = PaletteOption::new("palette", "ruby", "The balls' colours");

pub const EFFECT: Definition = Definition::new::<VectorBalls>(
    "vectorballs",
    "Shiny balls that change formation over a polished floor",
)
.with_options(&[
    &MODEL,
    &SPEED,
    &PALETTE,
    &ACCENT.with_default("gold"),
    &SCENERY.with_default("ocean"),
    &X,
    &Y,
    &SIZE,
    &YAW,
    &PITCH,
]);

/// Four levels are for depth, and the rest for the reflection.
const DIMNESS: [f32; 6] = [0.0, 0.16, 0.32, 0.46, 0.66, 0.82];
const ALL_BALLS: Shades = Shades::new(1, BALL.count() * 2 * DIMNESS.len());

/// The floor and the camera are placed in world units, in which a formation has a radius of 1.
const FLOOR: f32 = -1.2;
const DISTANCE: f32 = 4.4;
/// At size 1, the horizon and the floor under the balls are this many rows below the centre.
const HORIZON: f32 = -16.0;
const FOOT: f32 = 51.0;
/// Seconds that a formation lasts, and that the change to the next takes.
const HOLD: f64 = 4.0;
const MORPH: f64 = 1.5;

/// A ball that waits its turn to be drawn.
struct Queued {
    seen: Projected,
    /// This is added to the sprite's shades.
    offset: u8,
    is_reflection: bool,
}

struct VectorBalls {
    formations: Vec<Vec<Bead>>,
    ball_radius: f32,
    sprites: BallSprites,
    queue: Vec<Queued>,
    mount: Mount,
    rest: Stance,
    speed: Dial,
    steering: Steering,
    hues: [Ramp; 2],
    backdrop: Option<Backdrop>,
}

impl Effect for VectorBalls {
    fn new(setup: &Setup) -> Result<Self> {
        let rest = Stance::at_rest(setup)?;
        let horizon = horizon(rest);
        let sky = Sky::new(setup.noise(), horizon, 0.5).with_mountains(30.0);
        let light = |at: Vec2| match at.y - horizon {
            ..=0.0 => sky.light(at),
            below => 0.1 + 0.6 * sky.light(at) * smoothstep(110.0, -10.0, below),
        };
        let model = setup.get(&MODEL)?.map(|mesh| model_formation(&mesh));
        // The more balls a model has, the smaller they are, so that they cover the same area.
        let crowd = model.as_ref().map_or(BALLS, Vec::len).max(BALLS) as f32 / BALLS as f32;
        Ok(Self {
            formations: model.map_or_else(formations, |balls| vec![balls]),
            ball_radius: BALL_RADIUS / crowd.sqrt(),
            sprites: BallSprites::new(),
            queue: Vec::new(),
            mount: Mount::new(setup)?,
            rest,
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            hues: [setup.get(&PALETTE)?, setup.get(&ACCENT)?],
            backdrop: Backdrop::new(setup, ALL_BALLS.then(64), light)?,
        })
    }

    fn color_count(&self) -> usize {
        Backdrop::color_count(&self.backdrop, ALL_BALLS)
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen);
            let travel = vec2(wave(time, 13.0), 2.0 * phase(time, 2.5));
            check_floor(&mut screen.page, backdrop.shades, horizon(self.rest), travel, 0.06);
        }
        self.set_colors(&mut screen.palette);
        let stance = self.mount.at(clock);
        self.fill_queue(time, stance, clock);
        // Reflections come first, and then the balls, each from far to near.
        self.queue.sort_unstable_by(|a, b| {
            b.is_reflection.cmp(&a.is_reflection).then(b.seen.depth.total_cmp(&a.seen.depth))
        });
        for &Queued { seen, offset, is_reflection } in &self.queue {
            let sprite = self.sprites.get(2.0 * self.ball_radius * seen.scale, stance.size);
            let blit = Blit::MASKED.offset(offset).flip_y(is_reflection);
            draw::sprite(&mut screen.page, sprite, seen.at - sprite.size() / 2.0, blit);
        }
    }
}

impl VectorBalls {
    fn fill_queue(&mut self, time: f64, stance: Stance, clock: &Clock) {
        let camera = |lowered: f32| {
            Camera::new(Vec3::Z * -DISTANCE, Quat::IDENTITY)
                .centered_on(stance.center.with_y(horizon(stance) + lowered))
                .zoomed(stance.size * 1.15)
        };
        // As the balls rise from the floor, their reflection sinks into it.
        let (camera, mirror) = (camera(0.0), camera(2.0 * stance.lift(self.rest, FOOT)));
        let beat = clock.pulse(2.0);
        let step = Step::at(time, HOLD, MORPH);
        let (from, to) = step.pair(self.formations.len());
        // It turns fastest while it changes, and so faces the viewer while it rests.
        let yaw = 0.75 * wave(time, HOLD) + TAU * ease(step.blend());
        let turn = self.steering.turn(clock)
            * Quat::from_euler(
                EulerRot::XYZ,
                0.5 * wave(time + 1.0, 7.0),
                -yaw,
                0.3 * wave(time, 11.0),
            );
        let count = self.formations[from].len().max(self.formations[to].len());
        self.queue.clear();
        for number in 0..count {
            // A smaller formation hides its spare balls inside the others.
            let [from, to] =
                [from, to].map(|i| self.formations[i][number * self.formations[i].len() / count]);
            let blend = ease(step.blend() * 1.6 - 0.6 * number as f32 / count as f32);
            let place = turn * from.place.lerp(to.place, blend) * (0.97 + 0.04 * beat);
            let hue = usize::from(if blend < 0.5 { from.is_accent } else { to.is_accent });
            let mut add = |place, dimness: usize, is_reflection| {
                let offset = ((hue * DIMNESS.len() + dimness) * BALL.count()) as u8;
                let camera = if is_reflection { &mirror } else { &camera };
                self.queue.extend(camera.project(place).map(|seen| Queued {
                    seen,
                    offset,
                    is_reflection,
                }));
            };
            add(place, (((place.z + 0.9) * 2.0) as usize).min(3), false);
            if self.backdrop.is_some() {
                add(place.with_y(2.0 * FLOOR - place.y), 4 + usize::from(place.y > -0.45), true);
            }
        }
    }

    fn set_colors(&self, palette: &mut Palette) {
        let fog = self.backdrop.as_ref().map_or(Color::BLACK, |backdrop| backdrop.ramp.at(0.12));
        let mut run = BALL;
        for hue in &self.hues {
            for dimness in DIMNESS {
                palette.fill(run, |t| hue.at(0.08 + 0.92 * t).mix(fog, dimness));
                run = run.then(BALL.count());
            }
        }
    }
}

fn horizon(stance: Stance) -> f32 {
    stance.center.y + HORIZON * stance.size
}
