//! A font on show: a sentence that has every letter, and then every glyph.
//!
//! The whole specimen is set once, on a sheet as tall as it needs to be. A frame is a window on that
//! sheet, which rests on each screenful and then slides to the next.

mod sheet;

use anyhow::Result;
use glam::Vec2;
use mode13h::draw::{Blit, sprite};
use mode13h::effect::option::{FontOption, PaletteOption};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{Step, ease, lerp};
use mode13h::vga::{HEIGHT, Ramp, Screen};
use sheet::Sheet;

/// A page has this many seconds, and spends the last of them in sliding to the next.
const PAGE_SECONDS: f64 = 3.5;
const SLIDE_SECONDS: f64 = 1.0;
/// The window slides by at most this share of the screen, so that pages overlap a little.
const LONGEST_SLIDE: f32 = 0.85;

/// The row of a sheet so many `rows` tall that is at the top of the screen.
fn window_top(rows: f32, seconds: f64) -> f32 {
    let overflow = rows - HEIGHT as f32;
    let slides = (overflow / (LONGEST_SLIDE * HEIGHT as f32)).ceil();
    if slides <= 0.0 {
        // A sheet that fits is centred, and stays still.
        return overflow / 2.0;
    }
    // The pages are evenly spaced, so the last one ends where the sheet does.
    let top = |page: usize| overflow * page as f32 / slides;
    let step = Step::at(seconds, PAGE_SECONDS, SLIDE_SECONDS);
    let (this, next) = step.pair(slides as usize + 1);
    lerp(top(this), top(next), ease(step.blend()))
}

const FONT: FontOption = FontOption::new("display");
const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The ink of a plain font");

pub const EFFECT: Definition = Definition::new::<Specimen>("specimen", "A font's every glyph")
    .with_options(&[&FONT, &PALETTE]);

struct Specimen {
    sheet: Sheet,
    ramp: Ramp,
    is_bottom: bool,
}

impl Effect for Specimen {
    fn new(setup: &Setup) -> Result<Self> {
        let (font, is_bottom) = (setup.get(&FONT)?, setup.is_bottom());
        Ok(Self { sheet: Sheet::set(&font, is_bottom), ramp: setup.get(&PALETTE)?, is_bottom })
    }

    fn color_count(&self) -> usize {
        self.sheet.color_count()
    }

    fn draw(&mut self, Screen { page, palette }: &mut Screen, clock: &Clock) {
        self.sheet.set_colors(palette, &self.ramp, clock.seconds());
        if self.is_bottom {
            page.clear(sheet::PAPER.first());
        }
        let top = window_top(self.sheet.sprite.size().y, clock.seconds());
        sprite(page, &self.sheet.sprite, Vec2::NEG_Y * top, Blit::MASKED);
    }
}
