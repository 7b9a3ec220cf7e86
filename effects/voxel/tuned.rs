//! The walk as the show runs it: in fixed point, for every second column, and with water.
//!
//! Water rows wait on a stack until some hill further on, turned upside down, reaches them.

use std::ops::Range;

use mode13h::math::{sin, spin};
use mode13h::vga::{CENTER, HEIGHT, PIXEL_ASPECT, Page, WIDTH};

use super::landscape::{
    AIR, COARSE, COARSE_BITS, FINE, FINE_BITS, HIGHEST, HeightMap, Panorama, SIDE, WATER, sample,
};
use super::{Eye, FOCAL_LENGTH, fog, rows_ahead};

/// The water rocks once in this many seconds.
const SWELL_SECONDS: f64 = 1.3;
/// Its ripples are this many radians to the square root of a row, so they are closer far off.
const RIPPLE_RADIANS: f32 = 17.0;
/// They begin as if this many rows below the horizon, and grow by a pixel in this many rows, until
/// they are this many rows down.
const RIPPLE_START: f32 = 4.0;
const ROWS_PER_PIXEL: f32 = 32.0;
const FULL_GROWN: f32 = 60.0;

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

pub struct RayCaster {
    slices: Vec<Slice>,
}

impl RayCaster {
    pub fn new() -> Self {
        Self { slices: Vec::with_capacity(SIDE) }
    }

    pub fn draw(
        &mut self,
        page: &mut Page,
        land: &HeightMap,
        sky: &Panorama,
        eye: &Eye,
        seconds: f64,
    ) {
        self.slice(eye);
        let swell = spin(seconds, SWELL_SECONDS);
        let ripples = std::array::from_fn(|y| {
            let below = y as f32 + RIPPLE_START;
            (sin(swell + RIPPLE_RADIANS * below.sqrt()) * below.min(FULL_GROWN) / ROWS_PER_PIXEL)
                as i32
        });
        let cast =
            |x: usize| self.column(land, sky, x as i32, eye.bearing(x), eye.horizon(x), &ripples);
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
            for (y, row) in page.rows_mut().iter_mut().enumerate() {
                [row[x], row[x + 1]] = [left[SPARE + y], middle[SPARE + y]];
            }
            left = right;
        }
    }

    /// Works out once for each row of the map what all the columns share.
    fn slice(&mut self, eye: &Eye) {
        self.slices.clear();
        self.slices.extend(rows_ahead(eye).map(|(row, distance)| {
            let (scale, step) = (FOCAL_LENGTH / PIXEL_ASPECT / distance, distance / FOCAL_LENGTH);
            Slice {
                row,
                left: ((eye.x + eye.heading * distance - step * CENTER.x) * FINE) as i32,
                step: (step * FINE) as i32,
                scale: (scale * COARSE) as i32,
                shore: (eye.height * scale * FINE) as i32,
                summit: ((eye.height - HIGHEST) * scale).min(0.0) as i32 - 1,
                fog: (COARSE * fog(distance)) as i32,
            }
        }));
    }

    fn column(
        &self,
        land: &HeightMap,
        sky: &Panorama,
        x: i32,
        bearing: i32,
        horizon: f32,
        ripples: &[i32; 256],
    ) -> Column {
        let mut column = [0; SPARE + HEIGHT];
        let (level, horizon) = (horizon as i32, (horizon * FINE) as i32);
        let haze = i32::from(sky.at(bearing, 0)) << COARSE_BITS;
        let in_water = |index: u8| const { WATER.first() } + (index - const { AIR.first() }) / 2;
        let ripple = |row: usize| ripples[(row as i32 - level) as usize % 256];

        let (mut top, mut last_shade) = (HEIGHT, haze);
        // Each water row that waits, and how far down a hill's image must reach to show in it.
        let (mut wet_rows, mut waiting) = ([(0, i16::MAX); 256], 0u8);
        for slice in &self.slices {
            let (height, tone) = sample(land.row(slice.row), slice.left + x * slice.step);
            let (shore, rise) = (horizon + slice.shore, height * slice.scale);
            let shade = tone + (((haze - tone) * slice.fog) >> COARSE_BITS);
            let y = ((shore - rise) >> FINE_BITS).max(0) as usize;
            if y < top && height == 0 {
                for row in (y..top).rev() {
                    let (below, ripple) = (row as i32 - level, ripple(row));
                    column[SPARE + row] = in_water(sky.at(bearing + 2 * ripple, below + ripple));
                    waiting += 1;
                    wet_rows[usize::from(waiting)] = (row as u8, (row as i32 + ripple) as i16);
                }
            } else if y < top {
                paint_slope(&mut column, y..top, [shade, last_shade]);
            }
            (top, last_shade) = (top.min(y), shade);
            while let (row, reach) = wet_rows[usize::from(waiting)]
                && i32::from(reach) <= (shore + rise) >> FINE_BITS
                && height > 0
            {
                column[SPARE + usize::from(row)] = in_water((shade >> COARSE_BITS) as u8);
                waiting -= 1;
            }
            if (waiting == 0) & (top as i32 <= level + slice.summit) {
                break;
            }
        }
        sky.paint(&mut column[SPARE..][..top], bearing, level);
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
        column[foot..][..SPARE].copy_from_slice(&shades.map(|shade| (shade >> COARSE_BITS) as u8));
        (foot, shade) = (foot.saturating_sub(SPARE), shades[0]);
    }
}

#[test]
fn its_dry_land_is_what_the_plain_walk_paints() {
    let noise = mode13h::math::Noise::new(13);
    let (land, sky) = (HeightMap::new(noise), Panorama::new(noise));
    for (z, height, heading, lean) in [(30.5, 12.0, 0.2, 0.1), (400.0, 70.0, -0.3, 0.0)] {
        let eye = Eye { x: super::landscape::river(z), z, height, heading, level: 90.0, lean };
        let [mut plain, mut tuned] = [(); 2].map(|()| Page::default());
        for x in 0..WIDTH {
            super::cast_column(
                &mut plain,
                &land,
                &eye,
                x,
                rows_ahead(&eye),
                Some(sky.at(eye.bearing(x), 0)),
            );
        }
        RayCaster::new().draw(&mut tuned, &land, &sky, &eye, 0.0);
        // This one blends down each step of a hill, and between columns. So they are compared at
        // the top of each step, in the columns that both walk, give or take a row and a shade.
        let (plain, tuned) = (plain.rows(), tuned.rows());
        let places = (0..WIDTH).step_by(2).flat_map(|x| (1..HEIGHT - 1).map(move |y| (x, y)));
        let tops: Vec<_> = places
            .filter(|&(x, y)| plain[y][x] != plain[y - 1][x] && tuned[y][x] < WATER.first())
            .collect();
        let is_alike = |&&(x, y): &&(usize, usize)| {
            tuned[y - 1..=y + 1].iter().any(|row| row[x].abs_diff(plain[y][x]) <= 1)
        };
        let alike = tops.iter().filter(is_alike).count();
        assert!(tops.len() > 2000 && alike * 100 > tops.len() * 97, "{alike} of {}", tops.len());
    }
}
