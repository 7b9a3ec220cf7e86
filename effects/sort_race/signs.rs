//! The words of the race: its title, the scores and the medals.

use std::fmt::{Arguments, Write};
use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::{self, Font};
use mode13h::effect::Setup;
use mode13h::math::{exp, lerp, overshoot};
use mode13h::vga::Page;

use super::heat::{BARS, RUNNERS};
use super::podium::{MEDAL, STEEL};
use super::ring::{BarRing, spot};
use crate::shared::options::ACCENT;
use crate::shared::text::lettering::Lettering;

pub const PODIUMS: [Vec2; 3] = [vec2(54.0, 133.0), vec2(160.0, 133.0), vec2(266.0, 133.0)];
pub const TITLE: &str = "SORT RACE";
const RANKS: [&str; 3] = ["1ST", "2ND", "3RD"];

pub struct Signs {
    pub medals: Lettering,
    font: Arc<Font>,
    /// It is kept so that writing allocates nothing.
    label: String,
}

impl Signs {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (display, accent) = (setup.font("display")?, setup.get(&ACCENT)?);
        let medals = Lettering::new(display, &(RANKS.concat() + TITLE), 1.0, &accent, MEDAL);
        Ok(Self { medals, font: setup.font("small")?, label: String::new() })
    }

    pub fn draw_score(&mut self, page: &mut Page, ring: &BarRing, runner: usize, is_home: bool) {
        let top = PODIUMS[runner] + vec2(0.0, 35.0);
        let (corner, size) = (top - vec2(51.0, 3.0), vec2(102.0, 33.0));
        draw::fill_rectangle(page, corner, size, STEEL.first());
        draw::rectangle(page, corner, size, if is_home { MEDAL.at(0.6) } else { STEEL.at(0.35) });
        self.write(page, format_args!("{}", RUNNERS[runner].0), top, MEDAL.at(0.8));
        let counts = [(ring.comparisons, "compares", 10.0), (ring.exchanges, "swaps", 19.0)];
        for (count, what, down) in counts {
            self.write(page, format_args!("{count:3}"), top + vec2(-35.0, down), STEEL.last());
            draw::text(page, &self.font, what, top + vec2(-17.0, down), STEEL.at(0.65));
        }
    }

    /// A medal drops in through a burst of sparks.
    pub fn draw_medal(&self, page: &mut Page, runner: usize, rank: usize, age: f32, leaving: f32) {
        let (rank, x) = (RANKS[rank], PODIUMS[runner].x);
        for spark in (0..3 * BARS).filter(|_| age < 2.0) {
            let reach = 24.0 + (spark * 37 % 47) as f32;
            let at = |age: f32| {
                let flown = spot(spark % BARS) * reach * (1.0 - exp(-2.5 * age.max(0.0)));
                vec2(x, 30.0 + 9.0 * age * age) + flown
            };
            let life = age * 60.0 / (reach + 50.0);
            if life < 1.0 {
                draw::line(page, at(age - 0.06), at(age), MEDAL.at(1.0 - 0.7 * life));
            }
        }
        self.hang(page, rank, x, overshoot(age * 2.0) - leaving);
    }

    /// Draws big letters. They are above the screen when `lowered` is 0, and in place at 1.
    pub fn hang(&self, page: &mut Page, words: &str, x: f32, lowered: f32) {
        let mut pen = vec2(x - self.medals.width(words) / 2.0, lerp(-28.0, 16.0, lowered));
        for letter in words.chars() {
            self.medals.draw(page, letter, pen);
            pen.x += self.medals.advance(letter);
        }
    }

    pub fn write(&mut self, page: &mut Page, words: Arguments, top_middle: Vec2, color: u8) {
        self.label.clear();
        // Writing to a string can't fail.
        let _ = self.label.write_fmt(words);
        let corner = top_middle - vec2(self.font.width(&self.label) as f32 / 2.0, 0.0);
        draw::text(page, &self.font, &self.label, corner, color);
    }
}
