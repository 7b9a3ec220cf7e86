//! What hides the dots behind a bend.
//!
//! A ring can be seen only through all the nearer ones, so going from near to far, each screen row
//! keeps the span that is still open. What a ring shuts off is marked with its place. With a colour
//! for each place, that page of marks is also the wall.

use mode13h::math::smoothstep;
use mode13h::vga::{HEIGHT, PIXEL_ASPECT, Page, Ramp, Screen, Shades, WIDTH};

use super::beads::{HOOPS, flare};
use super::{DotRing, RINGS};

const WALLS: Shades = HOOPS.then(RINGS + 1);
/// The wall is black near and far, and gets this far up its ramp between.
const HAZE: f32 = 0.36;

pub struct Walls {
    marks: Page,
    /// They show only when the effect is the bottom layer.
    ramp: Option<Ramp>,
}

impl Walls {
    pub fn new(ramp: Option<Ramp>) -> Self {
        Self { marks: Page::default(), ramp }
    }

    /// One past the highest index in use.
    pub fn end(&self) -> usize {
        if self.ramp.is_some() { WALLS.end() } else { HOOPS.end() }
    }

    /// Whether a nearer ring's wall is in front of the ring in some `place`, at this pixel.
    pub fn hide(&self, place: usize, x: i32, y: i32) -> bool {
        self.marks.get(x, y).is_some_and(|mark| mark < WALLS.nth(place))
    }

    pub fn draw(&mut self, screen: &mut Screen, rings: &[DotRing], beat: f64) {
        self.mark(rings);
        let Some(ramp) = &self.ramp else { return };
        screen.page.copy_from(&self.marks);
        for (index, ring) in WALLS.indices().zip(rings) {
            let haze = smoothstep(0.0, 0.4, ring.depth) * smoothstep(1.0, 0.4, ring.depth);
            screen.palette[index] = ramp.at(HAZE * haze + 0.14 * flare(ring, beat));
        }
        screen.palette[WALLS.last()] = ramp.at(0.0);
    }

    fn mark(&mut self, rings: &[DotRing]) {
        for (y, row) in (0..HEIGHT).zip(self.marks.rows_mut()) {
            let (mut open, mut wall) = (0..WIDTH, WALLS.first());
            for ring in rings {
                let down = (y as f32 - ring.center.y) * PIXEL_ASPECT;
                let half = (ring.radius * ring.radius - down * down).max(0.0).sqrt();
                let edge = |x: f32| (x as i32).clamp(open.start as i32, open.end as i32) as usize;
                let (left, right) = (edge(ring.center.x - half), edge(ring.center.x + half));
                if left == right {
                    break;
                }
                row[open.start..left].fill(wall);
                row[right..open.end].fill(wall);
                (open, wall) = (left..right, wall + 1);
            }
            row[open].fill(wall);
        }
    }
}
