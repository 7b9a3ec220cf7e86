//! The palette gives the numbers their colours.
//!
//! It is a table of 256 colours, each a red, a green and a blue from 0 to 63. The video card looks
//! every pixel up in it on the way to the monitor. So a change to one colour changes all the pixels
//! that have its index, at once and for nothing.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{self, Font};
use mode13h::effect::option::{Number, Switch};
use mode13h::effect::{Clock, Definition, Dial, Effect, LessonStep, Setup};
use mode13h::math::wave;
use mode13h::vga::{Color, PIXEL_ASPECT, Page, Palette, Screen};

use super::bay::{self, COLORS, EDGE, GLINTS, MOORING, PANEL, RUNS, SEA, WHITE};

/// Where colours run from dark to light, adding to an index is shining a light on it.
fn lit(index: u8, light: u8) -> u8 {
    let run = RUNS.iter().find(|run| run.indices().contains(&index));
    run.map_or(index, |run| index.saturating_add(light).min(run.last()))
}

/// Night falls on every pixel, though none is touched.
fn darken(palette: &mut Palette, night: f32) {
    const MIDNIGHT: Color = Color::new(0, 1, 6);
    for index in RUNS.iter().flat_map(|run| run.indices()) {
        palette[index] = palette[index].mix(MIDNIGHT, night);
    }
}

const STEPS: &[LessonStep] = &[
    LessonStep::new(
        "The palette is a table of 256 colours, each a red, a green and a blue from 0 to 63. The \
         video card looks up every pixel's index in it.",
        "pointer=on",
    ),
    LessonStep::new(
        "Not one pixel has changed here. These are the same indices, looked up in the colours \
         that a PC starts with.",
        "bios=on",
    ),
    LessonStep::new(
        "So an effect lays out its own colours, in runs from dark to light. Then adding to an \
         index makes a pixel brighter.",
        "torch=9",
    ),
    LessonStep::new(
        "Change a colour, and every pixel with that index changes too. A fade rewrites the \
         palette and leaves all 64,000 pixels alone.",
        "night='1: 0, 45%: 0.75 smooth, 55%: 0.75, 95%: 0 smooth'",
    ),
    LessonStep::new(
        "Pass the colours along a run, and a still picture moves. Watch the last two rows of \
         colours, and the waves.",
        "flow=10",
    ),
];

const POINTER: Switch = Switch::new("pointer", false, "Whether one pixel is shown being looked up");
const BIOS: Switch = Switch::new("bios", false, "Whether the colours are those a PC starts with");
const TORCH: Number =
    Number::new("torch", 0.0, 0.0..=16.0, "How much a torch adds to an index").movable();
const NIGHT: Number =
    Number::new("night", 0.0, 0.0..=1.0, "How far the colours have faded").movable();
const FLOW: Number =
    Number::new("flow", 0.0, 0.0..=30.0, "Slots that the sea's colours move in a second").movable();

pub const EFFECT: Definition =
    Definition::new::<Palettes>("palettes", "A table turns the numbers into colours")
        .with_step_options(&[&POINTER, &BIOS, &TORCH, &NIGHT, &FLOW])
        .with_steps(STEPS);

const TABLE: Vec2 = vec2(8.0, 7.0);
const CELL: Vec2 = vec2(6.0, 5.0);
const TORCH_RADIUS: f32 = 44.0;

struct Palettes {
    picture: Page,
    has_pointer: bool,
    is_bios: bool,
    torch: Dial,
    night: Dial,
    flow: Dial,
    font: Arc<Font>,
}

impl Effect for Palettes {
    fn new(setup: &Setup) -> Result<Self> {
        let mut picture = bay::scenery();
        bay::boat(&mut picture, MOORING);
        Ok(Self {
            picture,
            has_pointer: setup.get(&POINTER)?,
            is_bios: setup.get(&BIOS)?,
            torch: setup.dial(&TORCH)?,
            night: setup.dial(&NIGHT)?,
            flow: setup.dial(&FLOW)?,
            font: setup.font("small")?,
        })
    }

    fn color_count(&self) -> usize {
        COLORS
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        bay::set_colors(palette);
        if self.is_bios {
            let first = RUNS[0].first();
            palette.set(first, &Palette::bios().colors()[first.into()..COLORS]);
        }
        darken(palette, self.night.at(clock));
        for run in [SEA, GLINTS] {
            palette.rotate(run, self.flow.integral(clock) as i64);
        }

        page.copy_from(&self.picture);
        let wander = vec2(70.0 * wave(clock.seconds(), 19.0), 48.0 * wave(clock.seconds(), 13.0));
        let spot = (vec2(205.0, 82.0) - wander).round();
        shine(page, spot, self.torch.at(clock));
        draw_table(page);
        if self.has_pointer {
            self.point(page, palette, spot);
        }
    }
}

impl Palettes {
    /// Joins a pixel to its slot in the table.
    fn point(&self, page: &mut Page, palette: &Palette, pixel: Vec2) {
        let index = page.get(pixel.x as i32, pixel.y as i32).unwrap_or(0);
        draw::line(page, pixel - vec2(3.0, 0.0), slot(index) + vec2(CELL.x, 2.0), WHITE);
        draw::rectangle(page, pixel - 3.0, Vec2::splat(7.0), WHITE);
        draw::rectangle(page, slot(index) - 1.0, CELL + 1.0, WHITE);
        let [red, green, blue] = palette[index].levels();
        let reading = format!("index {index:3}: {red:2} {green:2} {blue:2}");
        bay::label(page, &self.font, &reading, vec2(214.0, 7.0));
    }
}

fn shine(page: &mut Page, center: Vec2, strength: f32) {
    for (y, row) in page.rows_mut().iter_mut().enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let away = (vec2(x as f32, y as f32) - center) * vec2(1.0, PIXEL_ASPECT) / TORCH_RADIUS;
            *pixel = lit(*pixel, (strength * (2.0 - 2.0 * away.length_squared()).min(1.0)) as u8);
        }
    }
}

/// The top left corner of an index's place in the table.
fn slot(index: u8) -> Vec2 {
    TABLE + vec2(f32::from(index % 16), f32::from(index / 16)) * CELL
}

fn draw_table(page: &mut Page) {
    draw::fill_rectangle(page, TABLE - 2.0, CELL * 16.0 + 3.0, PANEL);
    for index in 0..=u8::MAX {
        if usize::from(index) < COLORS {
            draw::fill_rectangle(page, slot(index), CELL - 1.0, index);
        } else {
            draw::fill_rectangle(page, slot(index) + vec2(2.0, 1.0), Vec2::ONE, EDGE);
        }
    }
}
