//! Draws a game: its picture, a brass rail, the story, the prompt, and a banner when it ends.

use std::sync::Arc;

use anyhow::Result;
use glam::vec2;
use mode13h::draw::{self, Font};
use mode13h::effect::{Clock, Setup};
use mode13h::math::{TICKS_PER_SECOND, lerp, overshoot, phase, wave};
use mode13h::vga::{CENTER, Color, Page, Screen, Shades};

use super::art;
use super::console::{COLUMNS, Console, HEADING, HINT, PROSE, ROWS, TYPED};
use super::view::Illustration;
use super::world::{Ending, World};
use crate::shared::text::lettering::Lettering;

const INKS: [Color; 4] = [HEADING, PROSE, TYPED, HINT];
const INK: Shades = Shades::new(1, INKS.len());
const PAPER: Shades = INK.then(11);
const GOLD: Shades = PAPER.then(16);

/// The text's margin, its line spacing and the tops of its three parts are in pixels.
const MARGIN: f32 = 4.0;
const LEADING: f32 = 9.0;
const STORY_TOP: usize = art::HEIGHT + 5;
const PROMPT_TOP: usize = STORY_TOP + ROWS * LEADING as usize + 1;
const HINT_TOP: usize = PROMPT_TOP + 12;

const WON: &str = "RICH!";
const LOST: &str = "R.I.P.";

pub struct Layout {
    view: Illustration,
    font: Arc<Font>,
    banner: Lettering,
    is_bottom: bool,
}

impl Layout {
    pub fn new(setup: &Setup, world: &World) -> Result<Self> {
        let (display, gold) = (setup.font("display")?, setup.palette("gold")?);
        Ok(Self {
            view: Illustration::new(setup, world)?,
            font: setup.font("small")?,
            banner: Lettering::new(display, &[WON, LOST].concat(), 1.0, &gold, GOLD),
            is_bottom: setup.is_bottom(),
        })
    }

    pub fn draw(&self, screen: &mut Screen, console: &Console, clock: &Clock) {
        let time = clock.seconds();
        let seconds = |ticks: u32| ticks as f32 / TICKS_PER_SECOND as f32 + clock.since_tick();
        screen.palette.set(INK.first(), &INKS);
        screen.palette.fill(PAPER, |t| Color::new(1, 1, 4).mix(Color::new(8, 6, 19), t));
        self.banner.set_colors(&mut screen.palette);
        // Text that has scrolled too far up is painted over by the picture.
        self.draw_text(&mut screen.page, console, time);
        self.view.draw(screen, &console.game, time, seconds(console.in_room));
        draw_rail(&mut screen.page, time);
        if let Some(ending) = console.game.ending {
            let words = if ending == Ending::Won { WON } else { LOST };
            let mut x = CENTER.x - self.banner.width(words) / 2.0;
            for letter in words.chars() {
                let fall = overshoot(2.0 * seconds(console.since_answer) - (x - 100.0) / 150.0);
                let y = lerp(-30.0, 8.0, fall) + 3.0 * wave(time - f64::from(x) / 90.0, 1.5);
                self.banner.draw(&mut screen.page, letter, vec2(x, y));
                x += self.banner.advance(letter);
            }
        }
    }

    fn draw_text(&self, page: &mut Page, console: &Console, time: f64) {
        let paper = |page: &mut Page, from: usize| {
            for (y, row) in page.rows_mut().iter_mut().enumerate().skip(from) {
                let depth = if y < HINT_TOP - 1 { (y - art::HEIGHT) as f32 / 90.0 } else { 0.0 };
                row.fill(if self.is_bottom { PAPER.at(depth) } else { 0 });
            }
        };
        let write = |page: &mut Page, text: &str, x: f32, y: f32, color: Color| {
            let ink = INK.nth(INKS.iter().position(|&ink| ink == color).unwrap_or(0));
            if self.is_bottom {
                draw::text(page, &self.font, text, vec2(x, y), ink)
            } else {
                draw::outlined_text(page, &self.font, text, vec2(x, y), (ink, PAPER.first()))
            }
        };
        paper(page, art::HEIGHT);
        for (age, (line, color)) in console.lines.iter().rev().enumerate() {
            let row = (ROWS - 1) as f32 - age as f32 + console.unseen;
            if row > -1.0 && row < ROWS as f32 {
                write(page, line, MARGIN, STORY_TOP as f32 + row * LEADING, *color);
            }
        }
        paper(page, PROMPT_TOP - 1);
        // A long line slides to the left, and the cursor blinks.
        let prompt = console.prompt();
        let start = prompt.char_indices().rev().nth(COLUMNS - 1).map_or(0, |(start, _)| start);
        let end = prompt.len() - usize::from(phase(time, 0.5) > 0.6);
        write(page, &prompt[start..end], MARGIN, PROMPT_TOP as f32, TYPED);
        let left = CENTER.x - self.font.width(console.hint()) as f32 / 2.0;
        write(page, console.hint(), left, HINT_TOP as f32 + 1.0, HINT);
    }
}

/// A brass rail under the picture, with a glint that runs along it.
fn draw_rail(page: &mut Page, time: f64) {
    let glint = CENTER.x * (1.0 + 1.2 * wave(time, 9.0));
    for (row, light) in page.rows_mut()[art::HEIGHT..].iter_mut().zip([0.6, 0.4, 0.2, 0.0]) {
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = GOLD.at(light * (1.7 - (x as f32 - glint).abs() / 90.0).max(0.9));
        }
    }
}
