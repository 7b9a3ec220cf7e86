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
use mode13h::vga::{Color, HEIGHT, Ramp, Screen, Shades, WIDTH};

const FONT: FontOption = FontOption::new("display");
const PALETTE: PaletteOption = PaletteOption::new("palette", "gold", "The ink of a plain font");

pub const EFFECT: Definition = Definition::new::<Specimen>("specimen", "A font's every glyph")
    .with_options(&[&FONT, &PALETTE]);

const SENTENCE: &str = "Quick wizards vex the jumpy fog on black glass";
const MOST_GLYPHS: usize = 1024;
/// The sheet has a margin of this many pixels.
const MARGIN: i32 = 10;
const SECONDS_PER_PAGE: f64 = 3.5;

const PAPER: Shades = Shades::new(1, 3);
const INK: Shades = PAPER.then(16);

struct Specimen {
    sheet: Sprite,
    ramp: Ramp,
    /// A font of plain ink has no colours.
    colors: Vec<Color>,
    is_bottom: bool,
}

impl Effect for Specimen {
    fn new(setup: &Setup) -> Result<Self> {
        let (font, is_bottom) = (setup.get(&FONT)?, setup.is_bottom());
        let mut reduction = Reduction::default();
        reduction.fit(font.colors(), 256 - INK.end());
        let height = font.height() as i32;
        let mut placed = set_sentence(&font);
        let top = placed.last().map_or(0, |last| last.1.y) + height + MARGIN;

        let characters: Vec<_> =
            font.characters().skip_while(|&c| c == ' ').take(MOST_GLYPHS).collect();
        let widest = characters.iter().map(|&c| font.glyph(c).advance()).max().unwrap_or(0);
        let cell = ivec2(widest, height) + 3;
        let columns = ((WIDTH as i32 - 2 * MARGIN) / cell.x).max(1);
        let grid = ivec2(columns, (characters.len() as i32 + columns - 1) / columns) * cell;
        let corner = ivec2((WIDTH as i32 - grid.x) / 2, top);
        placed.extend((0..).zip(characters).map(|(place, character)| {
            let inset = ivec2((cell.x - font.glyph(character).advance()) / 2, 2);
            (character, corner + ivec2(place % columns, place / columns) * cell + inset)
        }));

        let mut sheet = Sprite::from_fn(WIDTH, (top + grid.y + MARGIN) as usize, |x, y| {
            let at = ivec2(x as i32, y as i32) - corner;
            let is_cell = is_bottom && at.min_element() >= 0 && at.cmplt(grid).all();
            if is_cell { PAPER.nth(1 + (at / cell).element_sum() as usize % 2) } else { 0 }
        });
        for (character, pen) in placed {
            let glyph = font.glyph(character);
            let width = glyph.sprite().width() as i32;
            for (place, &index) in (0..).zip(glyph.sprite().pixels()).filter(|(_, i)| **i != 0) {
                let within = glyph.offset() + ivec2(place % width, place / width);
                let own = reduction.slots().get(usize::from(index));
                let shade = INK.at(within.y as f32 / height as f32);
                let at = (pen + within).as_usizevec2();
                if at.x < WIDTH && at.y < sheet.height() {
                    sheet.pixels_mut()[at.y * WIDTH + at.x] =
                        own.map_or(shade, |s| INK.last() + 1 + s);
                }
            }
        }
        let colors = reduction.colors().to_vec();
        Ok(Self { sheet, ramp: setup.get(&PALETTE)?, colors, is_bottom })
    }

    fn color_count(&self) -> usize {
        INK.end() + self.colors.len()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let seconds = clock.seconds();
        screen.palette.fill(PAPER, |t| Color::new(2, 3, 9).mix(Color::new(7, 9, 20), t));
        let sheen = |t: f32| 0.07 * wave(seconds / 3.0 - f64::from(t), 1.0);
        screen.palette.fill(INK, |t| self.ramp.at(0.95 - 0.4 * t + sheen(t)));
        screen.palette.set(INK.last() + 1, &self.colors);
        if self.is_bottom {
            screen.page.clear(PAPER.first());
        }
        let overflow = self.sheet.size().y - HEIGHT as f32;
        let turns = (overflow / (0.85 * HEIGHT as f32)).ceil().max(0.0);
        let top =
            |page: usize| if turns > 0.0 { overflow * page as f32 / turns } else { overflow / 2.0 };
        let step = Step::at(seconds, SECONDS_PER_PAGE, 1.0);
        let (this, next) = step.pair(turns as usize + 1);
        let scrolled = lerp(top(this), top(next), ease(step.blend()));
        sprite(&mut screen.page, &self.sheet, Vec2::NEG_Y * scrolled, Blit::MASKED);
    }
}

/// Gives each character of the sentence a place, and wraps between words.
fn set_sentence(font: &Font) -> Vec<(char, IVec2)> {
    let (mut placed, mut pen) = (Vec::new(), IVec2::splat(MARGIN));
    for word in SENTENCE.split_inclusive(' ') {
        if pen.x > MARGIN && pen.x + font.width(word.trim_end()) as i32 > WIDTH as i32 - MARGIN {
            pen = ivec2(MARGIN, pen.y + font.height() as i32 + 2);
        }
        for character in word.chars() {
            placed.push((character, pen));
            pen.x += font.glyph(character).advance();
        }
    }
    placed
}
