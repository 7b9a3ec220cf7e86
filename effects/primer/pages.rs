//! A page is one screenful of bytes.
//!
//! The monitor shows the screen 70 times a second, whether or not the picture is finished. So a
//! frame is drawn on a page that no one sees, and copied to the screen when it is whole.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{self, Font};
use mode13h::effect::option::{Choice, Number};
use mode13h::effect::{Clock, Definition, Dial, Effect, LessonStep, Setup};
use mode13h::vga::{HEIGHT, Page, Screen, WIDTH};

use super::bay::{self, EDGE, PANEL};

/// Draws a frame from back to front, but stops when `done` of the work is, from 0 to 1.
fn paint(page: &mut Page, scenery: &Page, boat: Vec2, done: f32) {
    /// The scenery is this much of the work.
    const SCENERY_SHARE: f32 = 0.65;
    page.clear(0);
    let rows = ((done / SCENERY_SHARE).min(1.0) * HEIGHT as f32) as usize;
    page.rows_mut()[..rows].copy_from_slice(&scenery.rows()[..rows]);
    if done > SCENERY_SHARE {
        bay::boat(page, boat);
    }
}

const STEPS: &[LessonStep] = &[
    LessonStep::new(
        "A page is one screenful of bytes, and what is written there stays. Draw the boat in one \
         place after another, and it leaves a trail.",
        "stage=trail",
    ),
    LessonStep::new(
        "So each frame is drawn afresh, from back to front. But the monitor doesn't wait, and \
         shows the work half done. This is flicker, slowed down.",
        "stage=one-page",
    ),
    LessonStep::new(
        "The cure is a second page, which no one sees. Draw there, and copy it to the screen \
         only when the frame is whole.",
        "stage=two-pages",
    ),
    LessonStep::new(
        "Pages can be stacked too. Copy every byte but the zeros, and index 0 is see-through. \
         That is how one effect plays over another.",
        "stage=stacked",
    ),
    LessonStep::new(
        "At 70 whole frames a second, the eye sees motion. Every effect is just this: a way to \
         fill a page and a palette in time.",
        "",
    ),
];

#[derive(Clone, Copy)]
enum Stage {
    Trail,
    OnePage,
    TwoPages,
    Stacked,
    Smooth,
}

const STAGE: Choice<Stage> = Choice::new(
    "stage",
    "smooth",
    &[
        ("trail", Stage::Trail),
        ("one-page", Stage::OnePage),
        ("two-pages", Stage::TwoPages),
        ("stacked", Stage::Stacked),
        ("smooth", Stage::Smooth),
    ],
    "How the frames are drawn",
);
const RATE: Number =
    Number::new("rate", 0.6, 0.2..=2.0, "Frames a second, when they are slowed down").movable();

pub const EFFECT: Definition = Definition::new::<Pages>("pages", "Frames are drawn out of sight")
    .with_step_options(&[&STAGE, &RATE])
    .with_steps(STEPS);

/// The trail has a boat for each frame, up to this many.
const LONGEST_TRAIL: usize = 13;
const TRAIL_RATE: f64 = 1.0;

struct Pages {
    stage: Stage,
    rate: Dial,
    scenery: Page,
    hidden: Page,
    shown: Page,
    font: Arc<Font>,
}

impl Effect for Pages {
    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            stage: setup.get(&STAGE)?,
            rate: setup.dial(&RATE)?,
            scenery: bay::scenery(),
            hidden: Page::default(),
            shown: Page::default(),
            font: setup.font("small")?,
        })
    }

    fn color_count(&self) -> usize {
        bay::COLORS
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        bay::set_colors(palette);
        let Self { scenery, hidden, shown, .. } = self;
        let frames = self.rate.integral(clock) + 0.4;
        let (frame, done) = (frames.floor(), frames.fract() as f32);
        let now = bay::voyage(clock.seconds());
        match self.stage {
            Stage::Trail => {
                page.copy_from(scenery);
                let frames = ((clock.seconds() * TRAIL_RATE) as usize + 2).min(LONGEST_TRAIL);
                for frame in 0..frames {
                    bay::boat(page, vec2(40.0 + 20.0 * frame as f32, bay::MOORING.y));
                }
            }
            Stage::OnePage => paint(page, scenery, bay::voyage(frame), done),
            Stage::TwoPages => {
                paint(hidden, scenery, bay::voyage(frame), done);
                paint(shown, scenery, bay::voyage(frame - 1.0), 1.0);
                self.side_by_side(page, "hidden page");
            }
            Stage::Stacked => {
                hidden.clear(0);
                bay::boat(hidden, now);
                paint(shown, scenery, now, 1.0);
                self.side_by_side(page, "top page");
            }
            Stage::Smooth => paint(page, scenery, now, 1.0),
        }
    }
}

impl Pages {
    /// Shows both pages at half size, with a chequer wherever there is index 0.
    fn side_by_side(&self, page: &mut Page, name: &str) {
        const SIZE: Vec2 = vec2(144.0, 100.0);
        const TOP: usize = 36;
        let cropped = (WIDTH - 2 * SIZE.x as usize) / 2;
        for (left, source, name) in [(6, &self.hidden, name), (170, &self.shown, "screen")] {
            for (y, row) in source.rows().iter().step_by(2).enumerate() {
                for (x, &index) in row[cropped..WIDTH - cropped].iter().step_by(2).enumerate() {
                    let chequer = [PANEL, EDGE][(x / 6 + y / 5) % 2];
                    page.rows_mut()[TOP + y][left + x] = if index == 0 { chequer } else { index };
                }
            }
            let corner = vec2(left as f32, TOP as f32);
            draw::rectangle(page, corner - 1.0, SIZE + 2.0, EDGE);
            bay::label(page, &self.font, name, corner + vec2(SIZE.x / 2.0, -14.0));
        }
        bay::label(page, &self.font, "→", vec2(160.0, TOP as f32 + SIZE.y / 2.0 - 4.0));
    }
}
