//! One runner's bars, as they stand in their ring or leap across it.

use std::f32::consts::TAU;

use glam::Vec2;
use mode13h::math::{cos, ease, lerp, sin, smoothstep};

use super::heat::{BARS, Heat};

#[derive(Clone, Copy)]
pub struct Bar {
    pub value: f32,
    /// A bar is on a circle of radius 1, or on its way across.
    pub at: Vec2,
    /// How high it has leapt, in radii.
    pub lift: f32,
    /// Whether it has just been compared.
    pub is_lit: bool,
}

pub struct BarRing {
    pub bars: [Bar; BARS],
    pub comparisons: usize,
    pub exchanges: usize,
}

impl BarRing {
    /// The bars before any move. Before the start, at negative `seconds`, the last heat's stair
    /// melts into the new values.
    pub fn dealt(heat: &Heat, seconds: f32) -> Self {
        let bars = std::array::from_fn(|place| {
            let dealt = smoothstep(-1.5, -0.9, seconds - 0.8 * place as f32 / BARS as f32);
            let value = lerp(heat.earlier[place].into(), heat.values[place].into(), dealt);
            Bar { value, at: Vec2::ZERO, lift: 0.0, is_lit: false }
        });
        Self { bars, comparisons: 0, exchanges: 0 }
    }

    /// After the last move, adds each bar's place on the ring to how far short of that it is.
    pub fn spread_out(&mut self) {
        for (place, bar) in self.bars.iter_mut().enumerate() {
            bar.at += spot(place);
        }
    }

    /// Two bars have changed places at once, but until their `age` is 1 each is drawn short of its
    /// goal. These shortfalls add up, so a bar can be sent on before it has landed.
    #[inline]
    pub fn hold_back(&mut self, a: usize, b: usize, age: f32) {
        if age < 1.0 {
            let way = spot(b) - spot(a);
            self.bars[a].at += way * (1.0 - ease(age));
            self.bars[b].at -= way * (1.0 - ease(age));
            let arc = 4.0 * age * (1.0 - age) * way.length().sqrt();
            self.bars[a].lift = self.bars[a].lift.max(0.55 * arc);
            self.bars[b].lift = self.bars[b].lift.max(0.25 * arc);
        }
    }
}

pub fn spot(place: usize) -> Vec2 {
    let angle = TAU * place as f32 / BARS as f32;
    Vec2::new(cos(angle), sin(angle))
}
