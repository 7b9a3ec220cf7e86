//! A font on show: a sentence that has every letter, and then every glyph.
//!
//! The whole specimen is set once, on a sheet as tall as it needs to be. A frame is a window on that
//! sheet, which rests on each screenful and then slides to the next.

use anyhow::Result;
use glam::{IVec2, Vec2, ivec2};
use mode13h::draw::{Blit, Font, Reduction, Sprite, sprite};
use mode13h::effect::option::{FontOption, PaletteOption};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::math::{Step, ease, lerp, wave};
use mode13h::vga::{Color, HEIGHT, Palette, Ramp, Screen, Shades, WIDTH};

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
            page.clear(PAPER.first());
        }
        let top = window_top(self.sheet.sprite.size().y, clock.seconds());
        sprite(page, &self.sheet.sprite, Vec2::NEG_Y * top, Blit::MASKED);
    }
}

const SENTENCE: &str = "Quick wizards vex the jumpy fog on black glass";
const MAX_GLYPHS: usize = 1024;
/// The sheet has a margin of this many pixels.
const MARGIN: i32 = 10;
/// This many rows are left above a glyph, between lines and within its cell.
const LEADING: i32 = 2;
/// A cell is this many pixels wider and taller than the largest glyph.
const PADDING: i32 = 3;

/// The first shade is the ground, and the other two are the grid's checks.
const PAPER: Shades = Shades::new(1, 3);
/// A plain font's ink runs through these from top to bottom. A colour font's own follow them.
const INK: Shades = PAPER.then(16);

/// The sentence and the grid of glyphs, set on one tall sprite.
struct Sheet {
    sprite: Sprite,
    /// A font of plain ink has no colours.
    colors: Vec<Color>,
}

impl Sheet {
    fn set(font: &Font, has_checks: bool) -> Self {
        let mut placed = set_sentence(font);
        let top = placed.last().map_or(0, |last| last.1.y) + font.height() as i32 + MARGIN;
        let characters: Vec<_> =
            font.characters().skip_while(|&c| c == ' ').take(MAX_GLYPHS).collect();
        let widest = characters.iter().map(|&c| font.glyph(c).advance()).max().unwrap_or(0);
        let cell = ivec2(widest, font.height() as i32) + PADDING;
        let columns = ((WIDTH as i32 - 2 * MARGIN) / cell.x).max(1);
        let grid = ivec2(columns, (characters.len() as i32 + columns - 1) / columns) * cell;
        let corner = ivec2((WIDTH as i32 - grid.x) / 2, top);
        placed.extend((0..).zip(characters).map(|(place, character)| {
            let inset = ivec2((cell.x - font.glyph(character).advance()) / 2, LEADING);
            (character, corner + ivec2(place % columns, place / columns) * cell + inset)
        }));

        let mut sprite = Sprite::from_fn(WIDTH, (top + grid.y + MARGIN) as usize, |x, y| {
            let at = ivec2(x as i32, y as i32) - corner;
            let is_cell = has_checks && at.min_element() >= 0 && at.cmplt(grid).all();
            if is_cell { PAPER.nth(1 + (at / cell).element_sum() as usize % 2) } else { 0 }
        });
        let mut reduction = Reduction::default();
        reduction.fit(font.colors(), 256 - INK.end());
        for (character, pen) in placed {
            print(&mut sprite, font, character, pen, reduction.slots());
        }
        Self { sprite, colors: reduction.colors().to_vec() }
    }

    fn color_count(&self) -> usize {
        INK.end() + self.colors.len()
    }

    /// A sheen runs down the ink as the `seconds` go by.
    fn set_colors(&self, palette: &mut Palette, ink: &Ramp, seconds: f64) {
        palette.fill(PAPER, |t| Color::new(2, 3, 9).mix(Color::new(7, 9, 20), t));
        let sheen = |t: f32| 0.07 * wave(seconds / 3.0 - f64::from(t), 1.0);
        palette.fill(INK, |t| ink.at(0.95 - 0.4 * t + sheen(t)));
        palette.set(INK.last() + 1, &self.colors);
    }
}

/// Gives each character of the sentence a place, and wraps between words.
fn set_sentence(font: &Font) -> Vec<(char, IVec2)> {
    let (mut placed, mut pen) = (Vec::new(), IVec2::splat(MARGIN));
    for word in SENTENCE.split_inclusive(' ') {
        if pen.x > MARGIN && pen.x + font.width(word.trim_end()) as i32 > WIDTH as i32 - MARGIN {
            pen = ivec2(MARGIN, pen.y + font.height() as i32 + LEADING);
        }
        for character in word.chars() {
            placed.push((character, pen));
            pen.x += font.glyph(character).advance();
        }
    }
    placed
}

/// `slots` gives each of a colour font's indices its place among the sheet's colours.
fn print(sheet: &mut Sprite, font: &Font, character: char, pen: IVec2, slots: &[u8]) {
    let glyph = font.glyph(character);
    let width = glyph.sprite().width() as i32;
    for (place, &index) in (0..).zip(glyph.sprite().pixels()).filter(|(_, i)| **i != 0) {
        let within = glyph.offset() + ivec2(place % width, place / width);
        let shade = INK.at(within.y as f32 / font.height() as f32);
        let at = (pen + within).as_usizevec2();
        if at.x < WIDTH && at.y < sheet.height() {
            sheet.pixels_mut()[at.y * WIDTH + at.x] =
                slots.get(usize::from(index)).map_or(shade, |slot| INK.last() + 1 + slot);
        }
    }
}
