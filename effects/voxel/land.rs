//! The map: mountains with a river through them, and their light worked out beforehand.

use glam::{Vec3, vec2, vec3};
use mode13h::math::{Noise, lerp, smoothstep, wave};

use super::super::shared::sky::crags;
use super::AIR;

/// Cells each way, after which it repeats.
pub const SIDE: usize = 512;
const HALF: usize = SIDE / 2;
/// In cells.
const HIGHEST: f32 = 84.0;
/// Toward the sun. Shadows fall along the rows, so one sweep finds them.
const SUN: Vec3 = vec3(0.92, 0.38, 0.1);

/// Each cell's height and palette index, with 8 bits of fraction.
pub struct Land(Vec<[[u16; 2]; SIDE]>);

impl Land {
    pub fn new(noise: Noise) -> Self {
        let heights = roughened(&mountains(noise), noise);
        let lit_row = |z: usize| {
            let [before, here, after] = [SIDE - 1, 0, 1].map(|step| &heights[(z + step) % SIDE]);
            let fall = |shadow: f32, height: f32| (shadow - SUN.y / SUN.x).max(height);
            let mut shadow = here.iter().rev().copied().fold(0.0, fall);
            let mut row = [[0; 2]; SIDE];
            for (x, cell) in row.iter_mut().enumerate().rev() {
                let (height, luck) = (here[x], noise.cell(z as i32, x as i32));
                let across = here[(x + SIDE - 1) % SIDE] - here[(x + 1) % SIDE];
                let normal = vec3(across, 2.0, before[x] - after[x]).normalize();
                shadow = fall(shadow, height);
                let sun = normal.dot(SUN).max(0.0) * smoothstep(3.0, 0.0, shadow - height);
                let snow = smoothstep(58.0, 65.0, height + 36.0 * normal.y + 5.0 * luck);
                let forest = smoothstep(22.0, 12.0, height + 6.0 * luck);
                let shade = 0.07 + 0.16 * normal.y + 0.2 * snow - 0.09 * forest * (0.5 + luck);
                let tone = shade + sun * (0.52 + 0.16 * snow - 0.24 * forest);
                let index = lerp(AIR.first().into(), AIR.last().into(), tone.clamp(0.01, 1.0));
                *cell = [(height * 256.0) as u16, (index * 256.0) as u16];
            }
            row
        };
        Self((0..SIDE).map(lit_row).collect())
    }

    /// The height and the index between two cells of a row. `x` has 16 bits of fraction.
    #[inline]
    pub fn at(&self, x: i32, row: usize) -> (i32, i32) {
        let (row, cell, t) = (&self.0[row % SIDE], (x >> 16) as u16 as usize, (x >> 8) & 255);
        let (left, right) =
            (row[cell % SIDE].map(i32::from), row[(cell + 1) % SIDE].map(i32::from));
        let between = |part: usize| left[part] + (((right[part] - left[part]) * t) >> 8);
        (between(0), between(1))
    }
}

/// The middle of the river, in a row of the map.
pub fn river(z: f32) -> f32 {
    let bend = |shift: f32, count: f64| wave((z + shift).into(), SIDE as f64 / count);
    HALF as f32 + 40.0 * bend(90.0, 1.0) + 13.0 * bend(0.0, 2.0)
}

/// Heights at half the map's detail. Those below 0 are under water.
fn mountains(noise: Noise) -> Vec<[f32; HALF]> {
    const RANGES: u32 = 4;
    let row = |z: usize| {
        let middle = river(2.0 * z as f32);
        std::array::from_fn(|x| {
            let at = vec2(x as f32, z as f32) / HALF as f32;
            // Bending the noise hides its grid.
            let bend = vec2(wave(at.y.into(), 1.0 / 3.0), wave(at.x.into(), 1.0 / 5.0));
            let ridges = crags(noise, at * RANGES as f32 + 0.16 * bend, RANGES);
            let from_river = (2.0 * x as f32 - middle).abs();
            let valley = smoothstep(-20.0, 125.0, from_river);
            let bed = 10.0 * smoothstep(26.0, 4.0, from_river);
            HIGHEST * (0.1 + 0.9 * ridges * ridges) * valley - 7.0 - bed
        })
    };
    (0..HALF).map(row).collect()
}

/// Twice the detail, give or take a little. It is blurred first: a ridge as sharp as the grid would
/// be a row of teeth.
fn roughened(coarse: &[[f32; HALF]], noise: Noise) -> Vec<[f32; SIDE]> {
    let taps = |at: usize| {
        let weights = [[0.25, 0.5, 0.25, 0.0], [0.08, 0.42, 0.42, 0.08]][at % 2];
        (0..4).map(move |tap| ((at / 2 + HALF - 1 + tap) % HALF, weights[tap]))
    };
    let row = |z: usize| {
        let mut mixed = [0.0; HALF];
        for (row, weight) in taps(z) {
            mixed.iter_mut().zip(&coarse[row]).for_each(|(sum, height)| *sum += weight * height);
        }
        std::array::from_fn(|x| {
            let height: f32 = taps(x).map(|(cell, weight)| weight * mixed[cell]).sum();
            (height + 0.36 * noise.cell(x as i32, z as i32)).max(0.0)
        })
    };
    (0..SIDE).map(row).collect()
}
