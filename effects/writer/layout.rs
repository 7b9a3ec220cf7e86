//! Text layout: word wrap, pagination, and the place of each letter.

use anyhow::Result;
use glam::{BVec2, Vec2, vec2};
use mode13h::draw::{self, Font, Span};
use mode13h::effect::Setup;
use mode13h::vga::{CENTER, Color, Page, Ramp, Shades};

use super::{ALIGN, BOX_WIDTH, FONT, PALETTE, TEXT};
use crate::shared::lettering::Lettering;
use crate::shared::markup::{FIGURES, Markup, Pacing};
use crate::shared::options::{BOX_HEIGHT, X, Y};

pub const FACE: Shades = Shades::new(1, 16);
/// At a size of 1, letters are at most this many rows high.
const MAX_HEIGHT: f32 = 32.0;
/// The text keeps this share of the view clear at each edge, and more when it has a frame.
const MARGIN: f32 = 0.04;
const FRAMED_MARGIN: f32 = 0.08;

/// The text, fitted into its box: where each letter of each page belongs, and how it is drawn.
pub struct TextLayout {
    pub lettering: Lettering,
    /// Pages are written at this size and about this point.
    pub size: f32,
    pub home: Vec2,
    /// A page that stays put is moved in by this much, to be in view.
    pub nudge: Vec2,
    markup: Markup,
    pagination: Pagination,
    align: f32,
    /// The width of the box that the lines are aligned in.
    width: f32,
}

/// A character, and the corner and the width of its cell.
#[derive(Clone, Copy)]
pub struct Letter {
    character: char,
    pen: Vec2,
    width: f32,
}

impl TextLayout {
    pub fn new(setup: &Setup) -> Result<Self> {
        let (markup, mut font) = (Markup::new(&setup.get(&TEXT)?, setup)?, setup.get(&FONT)?);
        let margin = if setup.is_bottom() { FRAMED_MARGIN } else { MARGIN };
        let (center, size, inside) =
            (setup.center()?, setup.size()?, setup.view() * (1.0 - 2.0 * margin));
        // Near an edge the box shrinks, but not to less than a line. Then it moves in instead.
        let least = vec2(inside.x / 4.0, (font.height() as f32).min(inside.y));
        let share = vec2(setup.get(&BOX_WIDTH)?, setup.get(&BOX_HEIGHT)?);
        let room = (inside - 2.0 * (center - CENTER).abs()).min(setup.view() * share).max(least);
        let play = ((inside - room) / 2.0).max(Vec2::ZERO);
        let mut pagination = Pagination::new(&markup, &font, room, MAX_HEIGHT * size);
        // A name or a motto is better small than cut in two.
        if pagination.is_cramped && !setup.is_given(&FONT) {
            let small = setup.font("small")?;
            let smaller = Pagination::new(&markup, &small, room, MAX_HEIGHT * size);
            if !smaller.is_cramped {
                (font, pagination) = (small, smaller);
            }
        }
        let home = center.clamp(CENTER - play, CENTER + play);
        let stays = BVec2::new(!setup.moves(&X), !setup.moves(&Y));
        let (characters, inks) = (markup.text.clone() + FIGURES, inks(setup.get(&PALETTE)?));
        Ok(Self {
            lettering: Lettering::new(font, &characters, pagination.zoom, &inks, FACE),
            size,
            home,
            nudge: Vec2::select(stays, home - center, Vec2::ZERO),
            markup,
            pagination,
            align: setup.get(&ALIGN)?,
            width: room.x,
        })
    }

    /// There is at least one.
    pub fn pages(&self) -> usize {
        self.pagination.pages.len()
    }

    pub fn letter_count(&self, page: usize) -> usize {
        self.pagination.pages[page].iter().map(Line::len).sum()
    }

    /// A page's letters, in the order of reading. A countdown's depend on the time.
    pub fn letters(&self, page: usize, seconds: f64) -> impl Iterator<Item = Letter> {
        let lines = &self.pagination.pages[page];
        let height = (lines.len() as f32 - 1.0) * self.pagination.leading + self.lettering.height();
        let cell = move |&typed: &char| {
            let width = self.lettering.advance(self.markup.measured(typed));
            Some((self.markup.shown(typed, seconds)?, width))
        };
        lines.iter().enumerate().flat_map(move |(row, line)| {
            let used: f32 = line.iter().filter_map(cell).map(|(_, width)| width).sum();
            let left = (self.width - used) * self.align - self.width / 2.0;
            let start = self.home + vec2(left, row as f32 * self.pagination.leading - height / 2.0);
            line.iter().filter_map(cell).scan(start, |pen, (character, width)| {
                let letter = Letter { character, pen: *pen, width };
                pen.x += width;
                Some(letter)
            })
        })
    }

    /// The top left and the bottom right of a page's letters.
    pub fn bounds(&self, page: usize) -> [Vec2; 2] {
        let cell =
            |letter: Letter| [letter.pen, letter.pen + vec2(letter.width, self.lettering.height())];
        let cells = self.letters(page, 0.0).map(cell);
        cells.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])]).unwrap_or([self.home; 2])
    }

    /// Draws a letter `offset` from its place. With a `heat` of 1, it is white.
    pub fn draw_letter(&self, ink: &mut Page, letter: Letter, offset: Vec2, heat: f32) {
        let centring = Vec2::X * (letter.width - self.lettering.advance(letter.character)) / 2.0;
        let pen = (letter.pen + centring + offset).floor();
        self.lettering.draw(ink, letter.character, pen);
        if heat > 0.0 && self.lettering.is_metal() {
            let (corner, boost) = (pen.as_ivec2(), (heat * FACE.count() as f32 * 0.7) as u8);
            let rows = corner.y..corner.y + self.lettering.height() as i32;
            for span in
                rows.filter_map(|y| Span::clipped(y, corner.x..corner.x + letter.width as i32))
            {
                for pixel in span.pixels(ink).iter_mut().filter(|pixel| **pixel > FACE.first()) {
                    *pixel = (*pixel + boost).min(FACE.last());
                }
            }
        }
    }

    /// Draws the cursor that follows a letter.
    pub fn draw_cursor(&self, ink: &mut Page, after: Letter) {
        let height = self.lettering.height();
        let corner = after.pen + vec2(after.width + 1.0, 0.04 * height);
        draw::fill_rectangle(ink, corner, vec2(0.36, 0.72) * height, FACE.last());
    }
}

/// A metal's ramp has darks, lights and a shine. With only a colour or two, the letters are the last
/// one and their border is the first, or black.
pub fn inks(ramp: Ramp) -> Ramp {
    match *ramp.stops() {
        [face] => Ramp::new([Color::BLACK, face.scaled(0.75), face, face]),
        [border, face] => Ramp::new([border.scaled(0.5), face.scaled(0.75), face, face]),
        _ => ramp,
    }
}

/// Letters are drawn at one of these multiples of their font's size.
const ZOOMS: [f32; 12] = [6.0, 5.0, 4.0, 3.0, 2.5, 2.0, 1.5, 1.25, 1.0, 0.8, 0.65, 0.5];
/// A font isn't shrunk to fewer rows than this.
const MIN_ROWS: f32 = 11.5;
/// The lines stay as they were typed, unless breaking them makes the letters this much larger.
const WORTH_A_BREAK: f32 = 1.6;
/// Lines are this many times their font's height apart.
const LEADING: f32 = 1.12;

type Line = Vec<char>;

/// A text broken into pages and lines, in the largest letters that fit a box.
struct Pagination {
    zoom: f32,
    /// Lines are this many rows apart.
    leading: f32,
    /// There is at least one.
    pages: Vec<Vec<Line>>,
    /// Whether a page had to be split, or a word cut.
    is_cramped: bool,
}

impl Pagination {
    /// Letters are at most `tallest` rows high. A page that won't fit even in the smallest becomes several.
    fn new(markup: &Markup, font: &Font, room: Vec2, tallest: f32) -> Self {
        let height = font.height() as f32;
        let typed = pages(&markup.text);
        let least = (MIN_ROWS / height).min(1.0);
        let smallest =
            ZOOMS.into_iter().rfind(|&zoom| zoom >= least).unwrap_or(1.0).min(room.y / height);
        let zooms =
            || ZOOMS.into_iter().filter(|&zoom| zoom >= smallest && zoom * height <= tallest);
        let breaker = |zoom| LineBreaker { markup, font, zoom, room };

        let unbroken = zooms().find(|&zoom| typed.iter().all(|page| breaker(zoom).holds(page)));
        let wrapped = zooms()
            .find(|&zoom| typed.iter().all(|page| breaker(zoom).holds(&breaker(zoom).wrap(page))));
        let zoom = match (unbroken, wrapped) {
            (Some(unbroken), Some(wrapped)) if wrapped < unbroken * WORTH_A_BREAK => unbroken,
            _ => wrapped.unwrap_or(smallest),
        };
        let breaker = breaker(zoom);
        let mut pages: Vec<_> = typed.iter().flat_map(|page| breaker.set(page)).collect();
        pages.resize(pages.len().max(1), Vec::new());
        Self {
            zoom,
            leading: breaker.leading(),
            pages,
            is_cramped: !typed.iter().all(|page| breaker.holds(&breaker.wrap(page))),
        }
    }
}

/// Splits a text at its blank lines. A shell leaves `\n` as it is, so that breaks a line too.
/// The scrollers' codes mean nothing on a page, and are dropped.
fn pages(text: &str) -> Vec<Vec<Line>> {
    let text = text.replace("\\n", "\n");
    let lines: Vec<Line> =
        text.lines().map(|line| without_codes(line).trim().chars().collect()).collect();
    lines.split(Vec::is_empty).filter(|page| !page.is_empty()).map(<[_]>::to_vec).collect()
}

fn without_codes(mut rest: &str) -> String {
    let mut plain = String::new();
    while let Some(character) = rest.chars().next() {
        rest = match Pacing::at_start_of(rest) {
            Some((_, after)) => after,
            None => {
                plain.push(character);
                rest.strip_prefix("{{").unwrap_or(&rest[character.len_utf8()..])
            }
        };
    }
    plain
}

/// Sets lines in letters of one size.
struct LineBreaker<'a> {
    markup: &'a Markup,
    font: &'a Font,
    zoom: f32,
    room: Vec2,
}

impl LineBreaker<'_> {
    fn width(&self, characters: &[char]) -> f32 {
        let advance =
            |&character: &char| self.font.glyph(self.markup.measured(character)).advance();
        characters.iter().map(|character| (advance(character) as f32 * self.zoom).round()).sum()
    }

    fn leading(&self) -> f32 {
        (self.font.height() as f32 * self.zoom * LEADING).round().max(1.0)
    }

    fn max_lines(&self) -> usize {
        ((self.room.y - self.font.height() as f32 * self.zoom) / self.leading() + 1.0) as usize
    }

    fn holds(&self, lines: &[Line]) -> bool {
        lines.len() <= self.max_lines() && lines.iter().all(|line| self.width(line) <= self.room.x)
    }

    /// Breaks after spaces, hyphens and slashes, so a long word may still be too wide.
    fn wrap(&self, page: &[Line]) -> Vec<Line> {
        page.iter().flat_map(|line| self.wrap_evenly(line)).collect()
    }

    /// Balanced wrapping: it uses the narrowest width that needs no more lines, so that no word is
    /// left on its own.
    fn wrap_evenly(&self, line: &[char]) -> Vec<Line> {
        const LONGEST_EVENED: usize = 4;
        let mut best = self.wrap_to(line, self.room.x);
        let narrower = (10..20).rev().map(|share| self.room.x * share as f32 / 20.0);
        let is_worth_evening = (2..=LONGEST_EVENED).contains(&best.len());
        for measure in narrower.filter(|_| is_worth_evening) {
            let lines = self.wrap_to(line, measure);
            if lines.len() == best.len() {
                best = lines;
            }
        }
        best
    }

    fn wrap_to(&self, line: &[char], measure: f32) -> Vec<Line> {
        let (mut lines, mut used) = (Vec::<Line>::new(), 0.0);
        for word in line.split_inclusive(|character| " -/".contains(*character)) {
            let inked = word.strip_suffix(&[' ']).unwrap_or(word);
            match lines.last_mut().filter(|_| used + self.width(inked) <= measure) {
                Some(last) => last.extend(word),
                None if inked.is_empty() => continue,
                None => {
                    lines.push(word.to_vec());
                    used = 0.0;
                }
            }
            used += self.width(word);
        }
        lines.iter_mut().for_each(|line| while line.pop_if(|last| *last == ' ').is_some() {});
        lines
    }

    /// Wraps a page, cuts the words that are too wide, and shares the lines evenly among enough pages.
    fn set(&self, page: &[Line]) -> Vec<Vec<Line>> {
        let mut lines = Vec::new();
        for line in self.wrap(page) {
            let mut used = f32::INFINITY;
            for character in line {
                let width = self.width(&[character]);
                if used + width > self.room.x {
                    lines.push(Line::new());
                    used = 0.0;
                }
                lines.last_mut().into_iter().for_each(|last| last.push(character));
                used += width;
            }
        }
        let pages = lines.len().div_ceil(self.max_lines().max(1)).max(1);
        lines.chunks(lines.len().div_ceil(pages).max(1)).map(<[_]>::to_vec).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_scroller_would_obey_is_dropped() {
        assert_eq!(without_codes("A {speed demon}{Speed 2}{pause 1s} B"), "A {speed demon} B");
    }
}
