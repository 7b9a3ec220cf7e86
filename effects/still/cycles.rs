//! The valley's palette, where all of its motion happens.
//!
//! A pixel that should move gets two numbers: a tone, for how bright it is, and a phase, for when
//! its turn comes. Each tone has a ring of slots, one for each phase, and a wave of light goes
//! round every ring. Water falls wherever the phase grows downward.

use glam::Vec2;
use mode13h::math::{phase, smoothstep, wave};
use mode13h::vga::{Color, Palette, Shades};

use super::{cycle, slot};

pub const DUSK: Shades = Shades::new(1, 48);
pub const LAKE: Rings = Rings { first: DUSK.end(), tones: 16, phases: 6, period: 2.2 };
pub const FALLS: Rings = Rings { first: LAKE.end(), tones: 9, phases: 8, period: 0.7 };
pub const STARS: Rings = Rings { first: FALLS.end(), tones: 2, phases: 6, period: 3.1 };
pub const FIREFLIES: Rings = Rings { first: STARS.end(), tones: 1, phases: 24, period: 4.3 };
pub const COLORS: usize = FIREFLIES.end();

#[rustfmt::skip]
const DUSK_COLORS: &[[u8; 3]] = &[
    [0, 0, 3], [4, 4, 13], [10, 8, 23], [20, 12, 30], [34, 16, 32],
    [50, 22, 28], [61, 34, 22], [63, 50, 27], [63, 63, 50],
];
const FALLS_COLORS: &[[u8; 3]] =
    &[[3, 3, 11], [9, 13, 28], [19, 29, 45], [38, 48, 58], [63, 61, 61]];

/// A block of slots: a ring of phases for each tone.
#[derive(Clone, Copy)]
pub struct Rings {
    first: usize,
    tones: usize,
    pub phases: usize,
    /// The wave goes round in this many seconds.
    period: f64,
}

impl Rings {
    const fn end(self) -> usize {
        self.first + self.tones * self.phases
    }

    fn ring(self, tone: usize) -> Shades {
        Shades::new((self.first + tone * self.phases) as u8, self.phases)
    }

    /// Each ring, with its tone from 0 to 1.
    pub fn rings(self) -> impl Iterator<Item = (f32, Shades)> {
        let brightest = (self.tones - 1).max(1) as f32;
        (0..self.tones).map(move |tone| (tone as f32 / brightest, self.ring(tone)))
    }

    /// Picks the slot for a pixel whose `tone` is from 0 to 1, and whose phase is `turns`.
    pub fn index(self, tone: f32, turns: f32, at: Vec2) -> u8 {
        let tone = Shades::new(0, self.tones).dithered(tone, at.x as usize, at.y as usize);
        slot(self.ring(tone.into()), turns)
    }

    /// Colours every slot. `color` is given its tone, and how many turns ago the wave passed it.
    fn cycle(self, palette: &mut Palette, seconds: f64, color: impl Fn(f32, f64) -> Color) {
        for (tone, ring) in self.rings() {
            cycle(palette, ring, seconds / self.period, |turns| color(tone, turns));
        }
    }
}

pub fn set_colors(palette: &mut Palette, seconds: f64) {
    let dusk = |tone| along(DUSK_COLORS, tone);
    palette.fill(DUSK, dusk);
    LAKE.cycle(palette, seconds, |tone, turns| {
        dusk(tone + (0.025 + 0.13 * tone) * wave(turns, 1.0))
            .mix(Color::new(4, 14, 28), 0.2 * (1.0 - tone))
    });
    FALLS.cycle(palette, seconds, |tone, turns| {
        along(FALLS_COLORS, tone + (0.02 + 0.17 * tone) * wave(turns, 1.0))
    });
    STARS.cycle(palette, seconds, |tone, turns| {
        dusk(0.25).mix(Color::new(56, 58, 63), 0.3 + 0.4 * tone + 0.25 * wave(turns, 1.0))
    });
    FIREFLIES.cycle(palette, seconds, |_, turns| {
        dusk(0.0)
            .mix(Color::new(56, 63, 20), smoothstep(0.07, 0.0, (phase(turns, 1.0) - 0.5).abs()))
    });
}

fn along(stops: &[[u8; 3]], tone: f32) -> Color {
    let position = tone.clamp(0.0, 0.999) * (stops.len() - 1) as f32;
    let stop = |place: usize| Color::new(stops[place][0], stops[place][1], stops[place][2]);
    stop(position as usize).mix(stop(position as usize + 1), position.fract())
}
