//! How much of the art has arrived, and which part of it is in view.

use glam::{IVec2, Vec2, vec2};
use mode13h::formats::TextArt;
use mode13h::math::{cos, spin};

/// A byte goes down the line between a start bit and a stop bit.
const BITS_PER_BYTE: f64 = 10.0;
/// The line has been open for this many seconds at the start, so that the first frame isn't empty.
const HEAD_START: f64 = 0.4;
/// It scrolls this many pixels in a second, which is one in every other frame.
const PACE: f64 = 35.0;
/// It rests for this many seconds at the top and at the bottom.
const REST: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Modem {
    bytes_per_second: Option<f64>,
}

impl Modem {
    pub fn new(baud: usize) -> Self {
        Self { bytes_per_second: (baud > 0).then(|| baud as f64 / BITS_PER_BYTE) }
    }

    pub fn arrived(self, seconds: f64) -> usize {
        self.bytes_per_second.map_or(usize::MAX, |rate| ((seconds + HEAD_START) * rate) as usize)
    }

    fn seconds_for(self, bytes: usize) -> f64 {
        self.bytes_per_second.map_or(0.0, |rate| (bytes as f64 / rate - HEAD_START).max(0.0))
    }
}

/// The view goes down no faster than one can read or the art can arrive, and then up and down.
pub struct Scroll {
    view: Vec2,
    cell: Vec2,
    /// The art is this many pixels wider than the view.
    overhang: f32,
    /// The finished art is this many pixels taller.
    travel: f64,
    sets_off: f64,
    reaches_bottom: f64,
}

impl Scroll {
    pub fn new(art: &TextArt, cell: IVec2, modem: Modem, view: Vec2) -> Self {
        let cell = cell.as_vec2();
        let below = |bytes| f64::from(art.rows_after(bytes) as f32 * cell.y - view.y);
        let screenful = (0..art.bytes()).find(|&bytes| below(bytes) > 0.0).unwrap_or(0);
        let (travel, sets_off) = (below(art.bytes()).max(0.0), modem.seconds_for(screenful) + REST);
        let reaches_bottom = (sets_off + travel / PACE).max(modem.seconds_for(art.bytes()));
        let overhang = art.columns() as f32 * cell.x - view.x;
        Self { view, cell, overhang, travel, sets_off, reaches_bottom }
    }

    /// The pixel of the art that is at the view's top left, when so many `rows` have arrived.
    pub fn at(&self, seconds: f64, rows: usize) -> IVec2 {
        let down = if seconds < self.reaches_bottom {
            let below = rows as f32 * self.cell.y - self.view.y;
            ((seconds - self.sets_off) * PACE).min(below.into()).max(0.0)
        } else {
            let leg = REST + self.travel / PACE;
            let since = (seconds - self.reaches_bottom) % (2.0 * leg);
            let gone = (since % leg - REST).max(0.0) * PACE;
            if since < leg { self.travel - gone } else { gone }
        };
        // Narrow art is centred, and wide art sways from side to side.
        let sway = || cos(spin(seconds, 4.0 * REST + 2.0 * f64::from(self.overhang) / PACE));
        let across = 0.5 * self.overhang * if self.overhang > 0.0 { 1.0 - sway() } else { 1.0 };
        vec2(across, down as f32).round().as_ivec2()
    }
}
