//! A flight over a landscape that is only a map of heights.
//!
//! Each screen column walks across the map from near to far. Where the ground there projects higher
//! than all that came before it, the rows in between are painted; otherwise it is hidden. The steps
//! land on the map's own rows: measured from the camera instead, they would slide over the peaks
//! and make them boil. Turning slides the columns sideways, and banking gives each its own horizon.

mod landscape;
mod lesson;
mod tuned;

use anyhow::Result;
use glam::{Vec2, vec2};
use landscape::{HeightMap, SIDE, river};
use lesson::{STAGE, STEPS, Stage};
use mode13h::effect::option::{AnyOption, Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{ease, lerp, phase, smoothstep};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, Screen};

use crate::shared::dials::Steering;
use crate::shared::options::{ACCENT, PITCH, SPEED, YAW};

/// At this distance a cell of the map is a pixel. Less gives a wider view.
const FOCAL_LENGTH: f32 = 230.0;
/// The eye sees this many cells ahead.
const FARTHEST: f32 = 520.0;
/// It skips this many, and more in proportion to its height, since those are below the screen.
const UNDERFOOT: f32 = 2.0;
const SKIPPED_PER_HEIGHT: f32 = 0.7;
/// Level of detail: the stride grows by about a row in this many cells. Less is faster, and coarser
/// far off.
const DETAIL: usize = 70;

/// The rows of the map to visit, each with its distance: all that are near, and fewer further on.
fn rows_ahead(eye: &Eye) -> impl Iterator<Item = (usize, f32)> {
    let first = (eye.z + UNDERFOOT + eye.height * SKIPPED_PER_HEIGHT) as usize;
    let distance = |row: usize| row as f32 - eye.z;
    // A stride that is a power of two keeps to the same rows as we fly toward them.
    let stride = move |row| (1 + distance(row) as usize / DETAIL).next_power_of_two();
    let rows = std::iter::successors(Some(first), move |&row| {
        Some((row + 1).next_multiple_of(stride(row)))
    });
    rows.map(move |row| (row, distance(row))).take_while(|&(_, distance)| distance < FARTHEST)
}

/// Voxel-space ray casting: paints screen column `x` from the bottom up. At each distance it
/// projects the ground:
///
///   x on the map = the eye's x + (heading + (x - 160) / FOCAL_LENGTH) * distance
///   y on the screen = horizon + (the eye's height - the ground's) * FOCAL_LENGTH / distance
fn cast_column(
    page: &mut Page,
    land: &HeightMap,
    eye: &Eye,
    x: usize,
    rows: impl Iterator<Item = (usize, f32)>,
    haze: Option<u8>,
) {
    let slope = eye.heading + (x as f32 - CENTER.x) / FOCAL_LENGTH;
    // The y-buffer: all the rows from this one down are painted.
    let mut top = HEIGHT;
    for (row, distance) in rows {
        let (height, shade) = land.at(eye.x + slope * distance, row);
        let y = eye.horizon(x) + (eye.height - height) * FOCAL_LENGTH / PIXEL_ASPECT / distance;
        // Land and sky share one ramp, so fog is a blend of two indices.
        let shade = haze.map_or(shade, |haze| lerp(shade, haze.into(), fog(distance)));
        (y as usize..top).for_each(|y| page.put(x as i32, y as i32, shade as u8));
        top = top.min(y as usize);
    }
}

/// The air is this clear at the eye and at the farthest row. Over 1 keeps the near ground crisp.
const CLEAR_NEAR: f32 = 1.06;
const CLEAR_FAR: f32 = 0.12;
/// From this share of the way, what is left fades out, so that no mountain pops into view.
const FADING_FROM: f32 = 0.7;

/// Distance fog: how much of the ground's shade gives way to the sky's, from 0 to 1.
fn fog(distance: f32) -> f32 {
    let clear = lerp(CLEAR_NEAR, CLEAR_FAR, distance / FARTHEST).min(1.0);
    1.0 - clear * smoothstep(FARTHEST, FARTHEST * FADING_FROM, distance)
}

const CLIMB: Number =
    Number::new("climb", 1.0, 0.0..=1.5, "How high it soars, every 16 seconds").movable();
const BANK: Number = Number::new("bank", 1.0, 0.0..=1.5, "How far it leans into a bend").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "dawn", "From shadow to sunlight");

const OPTIONS: &[&dyn AnyOption] =
    &[&SPEED, &CLIMB, &BANK, &PALETTE, &ACCENT.with_default("ocean"), &YAW, &PITCH];

pub const EFFECT: Definition =
    Definition::new::<Voxel>("voxel", "A flight up a river and over the mountains at dawn")
        .with_options(OPTIONS)
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct Voxel {
    land: HeightMap,
    sky: landscape::Panorama,
    flight: Flight,
    colors: landscape::Colors,
    caster: tuned::RayCaster,
    stage: Stage,
}

impl Effect for Voxel {
    fn new(setup: &Setup) -> Result<Self> {
        let (land, sky) = (HeightMap::new(setup.noise()), landscape::Panorama::new(setup.noise()));
        let (flight, colors) = (Flight::new(setup)?, landscape::Colors::new(setup)?);
        let (caster, stage) = (tuned::RayCaster::new(), setup.get(&STAGE)?);
        Ok(Self { land, sky, flight, colors, caster, stage })
    }

    fn color_count(&self) -> usize {
        landscape::WATER.end()
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        self.colors.set(palette);
        let (eye, seconds) = (self.flight.eye(clock), clock.seconds());
        // The lesson runs `cast_column`. The show runs the same in fixed point, and adds water.
        match self.stage {
            Stage::Whole => self.caster.draw(page, &self.land, &self.sky, &eye, seconds),
            stage => lesson::draw(page, stage, &self.land, &self.sky, eye, seconds),
        }
    }
}

/// The camera flies this many cells a second.
const CRUISE: f64 = 40.0;
/// Sliding the columns passes for turning only up to these slopes.
const WIDEST_GLANCE: Vec2 = vec2(0.7, 0.35);
/// It soars once in this many seconds. The climb is a triangle of this peak and slope, cut off at 0
/// and 1, so that it rests at both.
const SOAR_SECONDS: f64 = 16.0;
const SOAR_PEAK: f32 = 1.1;
const SOAR_SLOPE: f32 = 2.3;
/// The eye's height in cells, and the horizon's row: when skimming, and when soaring.
const HEIGHTS: (f32, f32) = (12.0, 70.0);
const LEVELS: (f32, f32) = (112.0, 72.0);
/// It heads the way that the river runs between these cells behind and ahead. Dividing by more than
/// they span makes it turn less than the river does.
const BEHIND: f32 = 10.0;
const AHEAD: f32 = 70.0;
const TURN_DAMPING: f32 = 110.0;
/// It leans by how much the river bends over this many cells up to that point, divided by this.
const BEND: f32 = 110.0;
const BANK_DAMPING: f32 = 330.0;

/// The camera. Its place and height are in cells of the map, whose rows count along z.
#[derive(Clone, Copy)]
struct Eye {
    x: f32,
    z: f32,
    height: f32,
    /// It looks this many cells to the right for each that it looks ahead.
    heading: f32,
    /// The horizon is at this row in the middle, and rises by this much with each column.
    level: f32,
    lean: f32,
}

impl Eye {
    fn horizon(&self, x: usize) -> f32 {
        self.level - self.lean * (x as f32 - CENTER.x)
    }

    /// The column of the sky that a screen column sees.
    fn bearing(&self, x: usize) -> i32 {
        (x as f32 - CENTER.x + self.heading * FOCAL_LENGTH).floor() as i32
    }
}

/// The flight follows the river, leans into its bends, and now and then soars.
struct Flight {
    speed: Dial,
    steering: Steering,
    climb: Dial,
    bank: Dial,
}

impl Flight {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            climb: setup.dial(&CLIMB)?,
            bank: setup.dial(&BANK)?,
        })
    }

    fn eye(&self, clock: &Clock) -> Eye {
        let time = self.speed.integral(clock);
        let z = phase(time * CRUISE, SIDE as f64) * SIDE as f32;
        let from_peak = (phase(time, SOAR_SECONDS) - 0.5).abs();
        let soar = self.climb.at(clock) * ease(SOAR_PEAK - SOAR_SLOPE * from_peak);
        let glance = self.steering.glance(clock, WIDEST_GLANCE);
        let [far, halfway, near] = [0.0, 0.5, 1.0].map(|back| river(z + (AHEAD - back * BEND)));
        Eye {
            x: river(z),
            z,
            height: lerp(HEIGHTS.0, HEIGHTS.1, soar),
            heading: glance.x + (far - river(z - BEHIND)) / TURN_DAMPING,
            level: lerp(LEVELS.0, LEVELS.1, soar) + glance.y * FOCAL_LENGTH / PIXEL_ASPECT,
            lean: self.bank.at(clock) * (far - 2.0 * halfway + near) / BANK_DAMPING,
        }
    }
}
