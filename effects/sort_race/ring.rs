//! Where one runner's bars are at an instant, worked out by replaying its moves.

use std::f32::consts::TAU;

use glam::Vec2;
use mode13h::math::{cos, ease, lerp, sin, smoothstep};

use super::heat::{BARS, Heat};
use super::sorts::Move;

/// Seconds that an exchange takes to watch. Many are in the air at once.
const FLIGHT: f32 = 0.5;
/// Moves a second from which no bar lights up, since the light would strobe.
const BLUR: f32 = 120.0;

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
    /// Before the start, at negative `seconds`, the last heat's stair melts into the new values.
    pub fn at(heat: &Heat, runner: usize, seconds: f32) -> Self {
        let bars = std::array::from_fn(|place| {
            let dealt = smoothstep(-1.5, -0.9, seconds - 0.8 * place as f32 / BARS as f32);
            let value = lerp(heat.earlier[place].into(), heat.values[place].into(), dealt);
            Bar { value, at: Vec2::ZERO, lift: 0.0, is_lit: false }
        });
        let mut ring = Self { bars, comparisons: 0, exchanges: 0 };
        let now = heat.moves_by(seconds);
        let in_flight = now - heat.moves_by(seconds - FLIGHT);
        for (done, &step) in heat.sorters[runner].moves().iter().take(now as usize).enumerate() {
            let age = (now - (done + 1) as f32) / in_flight;
            match step {
                Move::Compare(place) => {
                    ring.comparisons += 1;
                    ring.bars[place].is_lit |=
                        now - (done as f32) < 4.0 && in_flight < BLUR * FLIGHT;
                }
                Move::Exchange(a, b) => ring.exchange(a, b, age),
            }
        }
        for (place, bar) in ring.bars.iter_mut().enumerate() {
            bar.at += spot(place);
        }
        ring
    }

    /// The bars change places at once, but each is drawn short of its goal by what it has yet to
    /// fly. These shortfalls add up, so a bar can be sent on before it has landed.
    fn exchange(&mut self, a: usize, b: usize, age: f32) {
        self.exchanges += 1;
        self.bars.swap(a, b);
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
