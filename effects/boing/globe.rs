//! A table with an entry for each point of a ball's picture, which can be drawn at any size.

use glam::{Vec2, Vec3, vec2};
use mode13h::draw::ellipse_spans;
use mode13h::vga::Page;

/// The table is this many points across.
const SIDE: usize = 160;
/// The steps across the table are in fixed point, with this many bits after the point.
const FRACTION_BITS: u32 = 16;

pub struct Globe<T> {
    rows: Vec<[T; SIDE]>,
}

/// The way that the surface faces at a point of the table: x is right, y down and z toward us.
fn normal(x: usize, y: usize) -> Vec3 {
    let flat = ((vec2(x as f32, y as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0).clamp_length_max(1.0);
    flat.extend((1.0 - flat.length_squared()).max(0.0).sqrt())
}

impl<T: Copy> Globe<T> {
    /// `entry` is given the way that the surface faces at each point.
    pub fn new(entry: impl Fn(Vec3) -> T) -> Self {
        Self { rows: (0..SIDE).map(|y| std::array::from_fn(|x| entry(normal(x, y)))).collect() }
    }

    pub fn refill(&mut self, entry: impl Fn(Vec3) -> T) {
        for (y, row) in self.rows.iter_mut().enumerate() {
            *row = std::array::from_fn(|x| entry(normal(x, y)));
        }
    }

    /// Stretches the table over an ellipse, and gives each pixel the `index` of its entry.
    #[inline]
    pub fn draw(&self, page: &mut Page, center: Vec2, radii: Vec2, index: impl Fn(T) -> u8) {
        let fixed = |points: f32| (points * (1 << FRACTION_BITS) as f32) as usize;
        let step = SIDE as f32 / 2.0 / radii;
        ellipse_spans(center, radii, |span| {
            let first = vec2(span.columns().start as f32, span.y() as f32);
            let start = (first - center + radii) * step;
            let row = &self.rows[(start.y as usize).min(SIDE - 1)];
            let (mut across, step) = (fixed(start.x), fixed(step.x));
            for pixel in span.pixels(page) {
                *pixel = index(row[(across >> FRACTION_BITS).min(SIDE - 1)]);
                across += step;
            }
        });
    }
}
