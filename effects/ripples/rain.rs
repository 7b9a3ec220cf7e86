//! The drops that stir the pool: one on each beat, and a shower of small ones.

use glam::{IVec2, ivec2, vec2};
use mode13h::effect::Random;
use mode13h::math::{TICKS_PER_SECOND, smoothstep, wave};
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, WIDTH};
use rand::RngExt;

use crate::shared::math::BEATS_IN_A_SECOND;

/// A drop bobs up and down for this many ticks, and sends out a ring each time.
const BOB_TICKS: u32 = 78;
const BOB_PERIOD: f64 = 26.0;
/// A drop pushes the water within this many pixels.
const DROP_RADIUS: i32 = 5;
/// A drop of weight 1 moves the water by this much in a tick, at first.
const PUSH: f32 = 30_000.0;

/// Warm-up: the beat of each tick that is run before the first frame, so that the pool starts with
/// rings.
pub fn warm_up() -> impl Iterator<Item = f64> {
    const TICKS: i32 = 90;
    (-TICKS..0).map(|tick| f64::from(tick) / (f64::from(TICKS_PER_SECOND) / BEATS_IN_A_SECOND))
}

struct Raindrop {
    at: IVec2,
    weight: f32,
    age: u32,
}

pub struct Rain {
    drops: Vec<Raindrop>,
    random: Random,
    last_beat: i64,
}

impl Rain {
    pub fn new(random: Random) -> Self {
        Self { drops: Vec::with_capacity(2 * BOB_TICKS as usize + 2), random, last_beat: 0 }
    }

    /// Runs one tick, and calls `lift` with the x and y of each cell that a drop moves, and how
    /// far.
    /// On average, `rate` small drops fall in a second.
    pub fn fall(&mut self, beat: f64, rate: f32, lift: impl FnMut(usize, usize, i32)) {
        let whole = beat.floor() as i64;
        if std::mem::replace(&mut self.last_beat, whole) != whole {
            self.add_drop(if whole % 4 == 0 { 1.4 } else { 0.7 }, 36);
        }
        // The shower comes and goes.
        let shower = rate * (1.0 - 0.9 * wave(beat + 4.0, 24.0));
        if self.random.random::<f32>() < shower / TICKS_PER_SECOND as f32 {
            self.add_drop(0.3, DROP_RADIUS);
        }
        self.bob(lift);
    }

    fn add_drop(&mut self, weight: f32, margin: i32) {
        let [x, y] =
            [WIDTH, HEIGHT].map(|side| self.random.random_range(margin..side as i32 - margin));
        self.drops.push(Raindrop { at: ivec2(x, y) + 1, weight, age: 0 });
    }

    fn bob(&mut self, mut lift: impl FnMut(usize, usize, i32)) {
        for drop in &mut self.drops {
            drop.age += 1;
            let left = 1.0 - drop.age as f32 / BOB_TICKS as f32;
            let push = PUSH
                * drop.weight
                * left
                * wave(f64::from(drop.age) + BOB_PERIOD / 4.0, BOB_PERIOD);
            for y in -DROP_RADIUS..=DROP_RADIUS {
                for x in -DROP_RADIUS..=DROP_RADIUS {
                    let out = vec2(x as f32, y as f32 * PIXEL_ASPECT).length();
                    let share = smoothstep(DROP_RADIUS as f32 + 0.5, 0.0, out);
                    lift((drop.at.x + x) as usize, (drop.at.y + y) as usize, (push * share) as i32);
                }
            }
        }
        self.drops.retain(|drop| drop.age < BOB_TICKS);
    }
}
