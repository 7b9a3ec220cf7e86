//! A flight over a landscape that is only a map of heights.
//!
//! Each screen column walks across the map from near to far. Where the ground there projects higher
//! than all that came before it, the rows in between are painted; otherwise it is hidden. The steps
//! land on the map's own rows: measured from the camera instead, they would slide over the peaks and
//! make them boil. Turning slides the columns sideways, and banking gives each its own horizon.
//!
//! Water rows wait on a stack until some hill further on, turned upside down, reaches them.

mod land;
mod shades;
mod sky;

use std::ops::Range;

use anyhow::Result;
use glam::{Vec2, vec2};
use land::{HIGHEST, Land, SIDE, river, sample};
use mode13h::effect::option::{Number, PaletteOption};
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::math::{ease, lerp, phase, sin, smoothstep, spin};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Ramp, Screen, WIDTH};
use shades::{AIR, WATER};
use sky::Panorama;

use crate::effects::shared::dials::Steering;
use crate::effects::shared::options::{ACCENT, PITCH, SPEED, YAW};

const CLIMB: Number =
    Number::new("climb", 1.0, 0.0..=1.5, "How high it soars, every eight bars").movable();
const BANK: Number = Number::new("bank", 1.0, 0.0..=1.5, "How far it leans into a bend").movable();
const PALETTE: PaletteOption = PaletteOption::new("palette", "dawn", "From shadow to sunlight");

pub const EFFECT: Definition =
    Definition::new::<Voxel>("voxel", "A flight up a river and over the mountains at dawn")
        .with_options(&[
            &SPEED,
            &CLIMB,
            &BANK,
            &PALETTE,
            &ACCENT.with_default("ocean"),
            &YAW,
            &PITCH,
        ]);

/// The focal length is in pixels.
const FOCAL_LENGTH: f32 = 230.0;
/// Sliding the columns passes for turning only up to these slopes.
const WIDEST_GLANCE: Vec2 = vec2(0.7, 0.35);
/// The camera sees this many cells of the map ahead.
const FARTHEST: f32 = 520.0;
/// The camera flies this many cells a second.
const CRUISE: f64 = 40.0;

/// A screen column, with rows to spare above it.
type Column = [u8; SPARE + HEIGHT];
const SPARE: usize = 8;

/// A slice is one row of the map as the camera sees it. Its numbers have 8 bits of fraction, unless
/// they say 16.
struct Slice {
    row: usize,
    /// Where the screen's left edge meets it, and the step to the next column; 16 bits.
    left: i32,
    step: i32,
    /// A cell of height takes this many screen rows.
    scale: i32,
    /// The water is this many screen rows below the horizon, with 16 bits of fraction.
    shore: i32,
    fog: i32,
    /// Screen rows from the horizon down to the highest that anything from here on can reach.
    summit: i32,
}

struct Voxel {
    land: Land,
    sky: Panorama,
    slices: Vec<Slice>,
    speed: Dial,
    steering: Steering,
    climb: Dial,
    bank: Dial,
    light: Ramp,
    water: Ramp,
}

impl Effect for Voxel {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            land: Land::new(setup.noise()),
            sky: Panorama::new(setup.noise()),
            slices: Vec::with_capacity(SIDE),
            speed: setup.dial(&SPEED)?,
            steering: Steering::new(setup)?,
            climb: setup.dial(&CLIMB)?,
            bank: setup.dial(&BANK)?,
            light: setup.get(&PALETTE)?,
            water: setup.get(&ACCENT)?,
        })
    }

    fn color_count(&self) -> usize {
        WATER.end()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        screen.palette.ramp(AIR, &self.light);
        let tinted = |t: f32| self.light.at(t).mix(self.water.at(t), 0.5 - 0.9 * t);
        screen.palette.fill(WATER, tinted);

        let time = self.speed.integral(clock);
        let z = phase(time * CRUISE, SIDE as f64) * SIDE as f32;
        let soar = self.climb.at(clock) * ease(1.1 - 2.3 * (phase(time, 16.0) - 0.5).abs());
        let glance = self.steering.glance(clock, WIDEST_GLANCE);
        let heading = glance.x + (river(z + 70.0) - river(z - 10.0)) / 110.0;
        let lean = self.bank.at(clock)
            * (river(z + 70.0) - 2.0 * river(z + 15.0) + river(z - 40.0))
            / 330.0;
        self.slice(river(z), lerp(12.0, 70.0, soar), z, heading);

        let swell = spin(clock.seconds(), 1.3);
        let ripples = std::array::from_fn(|y| {
            let below = y as f32 + 4.0;
            (sin(swell + 17.0 * below.sqrt()) * below.min(60.0) / 32.0) as i32
        });
        let level = lerp(112.0, 72.0, soar) + glance.y * FOCAL_LENGTH / PIXEL_ASPECT;
        let cast = |x: usize| {
            let horizon = level - lean * (x as f32 - CENTER.x);
            let bearing = (x as f32 - CENTER.x + heading * FOCAL_LENGTH).floor() as i32;
            self.column(x as i32, bearing, horizon, &ripples)
        };
        // Only every second column is cast. Those between are the mean of their neighbours.
        let mut left = cast(0);
        for x in (0..WIDTH).step_by(2) {
            let right = cast(x + 2);
            let middle: Column = std::array::from_fn(|y| {
                let is_wet = |index: u8| index >= const { WATER.first() };
                if is_wet(left[y]) == is_wet(right[y]) {
                    left[y].midpoint(right[y])
                } else {
                    left[y]
                }
            });
            for (y, row) in screen.page.rows_mut().iter_mut().enumerate() {
                [row[x], row[x + 1]] = [left[SPARE + y], middle[SPARE + y]];
            }
            left = right;
        }
    }
}

impl Voxel {
    /// Picks the rows of the map to visit: all of those that are near, and fewer further on.
    fn slice(&mut self, x: f32, height: f32, z: f32, heading: f32) {
        self.slices.clear();
        let mut row = (z + 2.0 + height * 0.7) as usize;
        while let distance @ ..FARTHEST = row as f32 - z {
            let (scale, step) = (FOCAL_LENGTH / PIXEL_ASPECT / distance, distance / FOCAL_LENGTH);
            let thinning = lerp(1.06, 0.12, distance / FARTHEST).min(1.0);
            let clear = thinning * smoothstep(FARTHEST, FARTHEST * 0.7, distance);
            self.slices.push(Slice {
                row,
                left: ((x + heading * distance - step * CENTER.x) * 65_536.0) as i32,
                step: (step * 65_536.0) as i32,
                scale: (scale * 256.0) as i32,
                shore: (height * scale * 65_536.0) as i32,
                summit: ((height - HIGHEST) * scale).min(0.0) as i32 - 1,
                fog: (256.0 * (1.0 - clear)) as i32,
            });
            let stride = (1 + distance as usize / 70).next_power_of_two();
            row = (row + 1).next_multiple_of(stride);
        }
    }

    fn column(&self, x: i32, bearing: i32, horizon: f32, ripples: &[i32; 256]) -> Column {
        let mut column = [0; SPARE + HEIGHT];
        let (level, horizon) = (horizon as i32, (horizon * 65_536.0) as i32);
        let haze = i32::from(self.sky.at(bearing, 0)) << 8;
        let in_water = |index: u8| const { WATER.first() } + (index - const { AIR.first() }) / 2;
        let ripple = |row: usize| ripples[(row as i32 - level) as usize % 256];

        let (mut top, mut last_shade) = (HEIGHT, haze);
        // Each water row that waits, and how far down a hill's image must reach to show in it.
        let (mut wet_rows, mut waiting) = ([(0, i16::MAX); 256], 0u8);
        for slice in &self.slices {
            let (height, tone) = sample(self.land.row(slice.row), slice.left + x * slice.step);
            let (shore, rise) = (horizon + slice.shore, height * slice.scale);
            let shade = tone + (((haze - tone) * slice.fog) >> 8);
            let y = ((shore - rise) >> 16).max(0) as usize;
            if y < top && height == 0 {
                for row in (y..top).rev() {
                    let (below, ripple) = (row as i32 - level, ripple(row));
                    column[SPARE + row] =
                        in_water(self.sky.at(bearing + 2 * ripple, below + ripple));
                    waiting += 1;
                    wet_rows[usize::from(waiting)] = (row as u8, (row as i32 + ripple) as i16);
                }
            } else if y < top {
                paint_slope(&mut column, y..top, [shade, last_shade]);
            }
            (top, last_shade) = (top.min(y), shade);
            while let (row, reach) = wet_rows[usize::from(waiting)]
                && i32::from(reach) <= (shore + rise) >> 16
                && height > 0
            {
                column[SPARE + usize::from(row)] = in_water((shade >> 8) as u8);
                waiting -= 1;
            }
            if (waiting == 0) & (top as i32 <= level + slice.summit) {
                break;
            }
        }
        self.sky.paint(&mut column[SPARE..][..top], bearing, level);
        column
    }
}

/// Shades `rows` from one index to another, `SPARE` rows at a stroke. What spills over the top is
/// painted over later, and that is quicker than a loop whose end the processor can't foresee.
#[inline]
fn paint_slope(column: &mut Column, rows: Range<usize>, [at_top, at_foot]: [i32; 2]) {
    let step = ((at_top - at_foot) / rows.len() as i32) as i16;
    let (mut foot, mut shade) = (rows.end, at_foot as i16);
    while foot > rows.start {
        let shades: [i16; SPARE] =
            std::array::from_fn(|row| shade.wrapping_add(step.wrapping_mul((SPARE - row) as i16)));
        column[foot..][..SPARE].copy_from_slice(&shades.map(|shade| (shade >> 8) as u8));
        (foot, shade) = (foot.saturating_sub(SPARE), shades[0]);
    }
}
