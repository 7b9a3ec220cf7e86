//! A flight through a flat-shaded city at dusk, cut like a film.
//!
//! A palette can't mix a colour with fog, so each ink has a run of slots that fade into the haze.
//! Gouraud shading then picks the slot, by distance where it would have gone by light. The ground
//! and its shadows are painted first, with no depth. The blocks follow from near to far, so that
//! the depth buffer spares most of their pixels. The ship's place is a formula of the beat, and
//! each camera is placed by asking where the ship was, or is going to be.

mod brush;
mod buildings;
mod facades;
mod inks;
mod masonry;
mod route;
mod ship;
mod shots;
mod sky;
mod town;

use anyhow::Result;
use brush::Brush;
use inks::Inks;
use mode13h::draw::DepthBuffer;
use mode13h::effect::option::{Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::phase;
use mode13h::vga::Screen;
use route::Route;
use ship::Ship;
use shots::{Cue, SHOTS};
use sky::Sky;
use town::Town;

use crate::effects::shared::options::{ACCENT, FONT, LIGHT, SIZE, SPEED, TITLE};

/// A shot lasts two bars, in which the ship passes four blocks.
const SHOT_BEATS: f64 = 8.0;
const BLOCKS_IN_A_BEAT: f64 = 0.5;
const BAR_BEATS: f64 = 4.0;
/// Speed beyond the usual is counted in seconds, and a second is worth this many beats.
const BEATS_IN_A_SECOND: f64 = 2.0;
/// With `fog` at 1, nothing shows beyond this depth. A block is 100 wide.
const VISIBILITY: f32 = 760.0;

/// Which of the shots is on after so many beats. One that is `held` is counted from 1.
fn shot_number(beats: f64, held: f32) -> usize {
    let in_turn = (beats / SHOT_BEATS).floor() as usize;
    (held.round() as usize).checked_sub(1).unwrap_or(in_turn) % SHOTS.len()
}

const SHOT: Number = Number::new(
    "shot",
    0.0,
    0.0..=SHOTS.len() as f32,
    "0 cuts every two bars; or 1 chase, 2 pavement, 3 overhead, 4 head-on, 5 alongside, 6 orbit, \
     7 tail, 8 fly-by",
)
.movable();
const FOG: Number = Number::new("fog", 1.0, 1.0..=30.0, "How thick the haze is").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "dawn", "The sky and the haze");

pub const EFFECT: Definition =
    Definition::new::<City>("city", "A ship's flight through a flat-shaded city, cut to the music")
        .with_options(&[
            &SHOT,
            &FOG,
            &TITLE,
            &FONT,
            &PALETTE,
            &ACCENT.with_default("fire"),
            &LIGHT,
            &SPEED,
            &SIZE,
        ]);

struct City {
    /// The film starts with the bar in which the layer does.
    first_beat: f64,
    shot: Dial,
    fog: Dial,
    light: Dial,
    speed: Dial,
    size: Dial,
    inks: Inks,
    sky: Sky,
    town: Town,
    route: Route,
    depth: DepthBuffer,
}

impl Effect for City {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            first_beat: ((setup.clock().beat() + 0.5) / BAR_BEATS).floor() * BAR_BEATS,
            shot: setup.dial(&SHOT)?,
            fog: setup.dial(&FOG)?,
            light: setup.dial(&LIGHT)?,
            speed: setup.dial(&SPEED)?,
            size: setup.dial(&SIZE)?,
            inks: Inks::new(&setup.get(&PALETTE)?, &setup.get(&ACCENT)?),
            sky: Sky::new(setup),
            town: Town::new(setup)?,
            route: Route::new(),
            depth: DepthBuffer::default(),
        })
    }

    fn color_count(&self) -> usize {
        inks::SKY.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        self.inks.set_colors(&mut screen.palette, self.light.at(clock));
        let beats = clock.beat() - self.first_beat;
        let gained = (self.speed.integral(clock) - clock.seconds()) * BEATS_IN_A_SECOND;
        let flown = self.route.wrapped((beats + gained) * BLOCKS_IN_A_BEAT);
        let ship = Ship::new(&self.route, flown);
        let cue = Cue {
            route: &self.route,
            flown,
            progress: phase(beats.max(0.0), SHOT_BEATS),
            blocks: (SHOT_BEATS * BLOCKS_IN_A_BEAT) as f32 * self.speed.at(clock),
        };
        let mut eye = SHOTS[shot_number(beats, self.shot.at(clock))](&cue);
        eye.zoom *= self.size.at(clock);

        let visibility = VISIBILITY / self.fog.at(clock);
        let mut brush = Brush::new(&mut screen.page, &mut self.depth, eye, visibility);
        self.town.draw_ground(&mut brush);
        ship.draw_shadow(&mut brush);
        self.sky.draw(&mut brush);
        ship.draw(&mut brush, clock.pulse(1.0));
        self.town.draw_blocks(&mut brush, clock.seconds());
    }
}
