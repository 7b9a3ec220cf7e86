//! A flight over a landscape that is only a map of heights.
//!
//! Each screen column walks across the map from near to far. Where the ground there projects higher
//! than all that came before it, the rows in between are painted; otherwise it is hidden. The steps
//! land on the map's own rows: measured from the camera instead, they would slide over the peaks
//! and make them boil. Turning slides the columns sideways, and banking gives each its own horizon.

mod flight;
mod land;
mod lesson;
mod options;
mod shades;
mod sky;
mod tuned;

use anyhow::Result;
use flight::{Eye, Flight};
use land::Land;
use lesson::{STAGE, STEPS, Stage};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{lerp, smoothstep};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, Screen};

/// At this distance a cell of the map is a pixel. Less gives a wider view.
const FOCAL_LENGTH: f32 = 230.0;
/// The eye sees this many cells ahead.
const FARTHEST: f32 = 520.0;
/// It skips this many, and more in proportion to its height, since those are below the screen.
const UNDERFOOT: f32 = 2.0;
const SKIPPED_PER_HEIGHT: f32 = 0.7;
/// The stride grows by about a row in this many cells. Less is faster, and coarser far off.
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

/// Paints screen column `x` from the bottom up. At each distance it projects the ground:
///
///   x on the map = the eye's x + (heading + (x - 160) / FOCAL_LENGTH) * distance
///   y on the screen = horizon + (the eye's height - the ground's) * FOCAL_LENGTH / distance
fn walk(
    page: &mut Page,
    land: &Land,
    eye: &Eye,
    x: usize,
    rows: impl Iterator<Item = (usize, f32)>,
    haze: Option<u8>,
) {
    let slope = eye.heading + (x as f32 - CENTER.x) / FOCAL_LENGTH;
    // All the rows from this one down are painted.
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

/// How much of the ground's shade gives way to the sky's, from 0 to 1.
fn fog(distance: f32) -> f32 {
    let clear = lerp(CLEAR_NEAR, CLEAR_FAR, distance / FARTHEST).min(1.0);
    1.0 - clear * smoothstep(FARTHEST, FARTHEST * FADING_FROM, distance)
}

pub const EFFECT: Definition =
    Definition::new::<Voxel>("voxel", "A flight up a river and over the mountains at dawn")
        .with_options(options::ALL)
        .with_step_options(&[&STAGE])
        .with_steps(STEPS);

struct Voxel {
    land: Land,
    sky: sky::Panorama,
    flight: Flight,
    colors: shades::Colors,
    caster: tuned::Caster,
    stage: Stage,
}

impl Effect for Voxel {
    fn new(setup: &Setup) -> Result<Self> {
        let (land, sky) = (Land::new(setup.noise()), sky::Panorama::new(setup.noise()));
        let (flight, colors) = (Flight::new(setup)?, shades::Colors::new(setup)?);
        let (caster, stage) = (tuned::Caster::new(), setup.get(&STAGE)?);
        Ok(Self { land, sky, flight, colors, caster, stage })
    }

    fn color_count(&self) -> usize {
        shades::WATER.end()
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        self.colors.set(palette);
        let (eye, seconds) = (self.flight.eye(clock), clock.seconds());
        // The lesson runs the walk above. The show runs the same in fixed point, and adds water.
        match self.stage {
            Stage::Whole => self.caster.draw(page, &self.land, &self.sky, &eye, seconds),
            stage => lesson::draw(page, stage, &self.land, &self.sky, eye, seconds),
        }
    }
}
