//! A picture, with colour cycling.
//!
//! Not one pixel changes. A painter lays a run of palette slots along the way that the water should
//! flow, and the program rotates the colours in that run: a few bytes a frame animate a whole
//! screen. Deluxe Paint moved them a slot at a time. Sliding a wave of light along them is
//! smoother.

mod cycles;
mod lesson;
mod picture;
mod valley;

use anyhow::Result;
use lesson::{STAGE, STEPS, Stage};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::vga::{Color, Page, Palette, Screen, Shades};
use picture::{BLEND, FIT, OwnPicture, PICTURE};

/// The painter's half, done once. A run of slots is a ring, and a pixel that should move gets its
/// place on it by how many `turns` downstream it is:
///
///   slot = first + fraction of turns * slots in the ring
///
/// More turns to a pixel makes shorter and slower waves. A longer ring makes smoother ones.
fn slot(ring: Shades, turns: f32) -> u8 {
    ring.nth((turns.rem_euclid(1.0) * ring.count() as f32) as usize % ring.count())
}

/// The program's half, done in every frame. The wave has gone `turns` round the ring, and each slot
/// shows what the one before it showed a moment ago:
///
///   colour of slot n = wave(turns - n / slots in the ring)
///
/// When that is a whole number of slots, it is the same as `Palette::rotate`.
fn cycle(palette: &mut Palette, ring: Shades, turns: f64, wave: impl Fn(f64) -> Color) {
    for (place, slot) in ring.indices().enumerate() {
        palette[slot] = wave(turns - place as f64 / ring.count() as f64);
    }
}

pub const EFFECT: Definition = Definition::new::<Still>("still", "A picture, with colour cycling")
    .with_options(&[&PICTURE, &FIT, &BLEND])
    .with_step_options(&[&STAGE])
    .with_steps(STEPS);

enum Still {
    /// This has a ring for each tone of the falls, the lake, the stars and the fireflies.
    Valley(Page, Stage),
    /// A user's picture says in its file which runs to rotate, and how fast.
    Own(OwnPicture),
}

impl Effect for Still {
    fn new(setup: &Setup) -> Result<Self> {
        let stage = setup.get(&STAGE)?;
        let valley = || Self::Valley(lesson::stripes(stage).unwrap_or_else(valley::paint), stage);
        Ok(OwnPicture::new(setup)?.map_or_else(valley, Self::Own))
    }

    fn color_count(&self) -> usize {
        match self {
            Self::Valley(..) => cycles::COLORS,
            Self::Own(picture) => picture.color_count(),
        }
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        match self {
            Self::Valley(page, stage) => {
                screen.page.copy_from(page);
                cycles::set_colors(&mut screen.palette, clock.seconds());
                lesson::recolor(&mut screen.palette, *stage, clock.seconds());
            }
            Self::Own(picture) => picture.draw(screen, clock.seconds()),
        }
    }
}
