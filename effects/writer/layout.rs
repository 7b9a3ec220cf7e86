//! Breaks a text into pages and lines, in the largest letters that fit a box.

use glam::Vec2;
use mode13h::draw::Font;

use crate::shared::text::pacing::Pacing;
use crate::shared::text::wording::Wording;

/// Letters are drawn at one of these multiples of their font's size.
const ZOOMS: [f32; 12] = [6.0, 5.0, 4.0, 3.0, 2.5, 2.0, 1.5, 1.25, 1.0, 0.8, 0.65, 0.5];
/// A font isn't shrunk to fewer rows than this.
const FEWEST_ROWS: f32 = 11.5;
/// The lines stay as they were typed, unless breaking them makes the letters this much larger.
const WORTH_A_BREAK: f32 = 1.6;
/// Lines are this many times their font's height apart.
const LEADING: f32 = 1.12;

pub type Line = Vec<char>;

pub struct Layout {
    pub zoom: f32,
    /// Lines are this many rows apart.
    pub leading: f32,
    /// There is at least one.
    pub pages: Vec<Vec<Line>>,
    /// Whether a page had to be split, or a word cut.
    pub is_cramped: bool,
}

impl Layout {
    /// Letters are at most `tallest` rows high. A page that won't fit even in the smallest becomes several.
    pub fn new(wording: &Wording, font: &Font, room: Vec2, tallest: f32) -> Self {
        let height = font.height() as f32;
        let typed = pages(&wording.text);
        let least = (FEWEST_ROWS / height).min(1.0);
        let smallest =
            ZOOMS.into_iter().rfind(|&zoom| zoom >= least).unwrap_or(1.0).min(room.y / height);
        let zooms =
            || ZOOMS.into_iter().filter(|&zoom| zoom >= smallest && zoom * height <= tallest);
        let setter = |zoom| Setter { wording, font, zoom, room };

        let unbroken = zooms().find(|&zoom| typed.iter().all(|page| setter(zoom).holds(page)));
        let wrapped = zooms()
            .find(|&zoom| typed.iter().all(|page| setter(zoom).holds(&setter(zoom).wrap(page))));
        let zoom = match (unbroken, wrapped) {
            (Some(unbroken), Some(wrapped)) if wrapped < unbroken * WORTH_A_BREAK => unbroken,
            _ => wrapped.unwrap_or(smallest),
        };
        let setter = setter(zoom);
        let mut pages: Vec<_> = typed.iter().flat_map(|page| setter.set(page)).collect();
        pages.resize(pages.len().max(1), Vec::new());
        Self {
            zoom,
            leading: setter.leading(),
            pages,
            is_cramped: !typed.iter().all(|page| setter.holds(&setter.wrap(page))),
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
struct Setter<'a> {
    wording: &'a Wording,
    font: &'a Font,
    zoom: f32,
    room: Vec2,
}

impl Setter<'_> {
    fn width(&self, characters: &[char]) -> f32 {
        let advance =
            |&character: &char| self.font.glyph(self.wording.measured(character)).advance();
        characters.iter().map(|character| (advance(character) as f32 * self.zoom).round()).sum()
    }

    fn leading(&self) -> f32 {
        (self.font.height() as f32 * self.zoom * LEADING).round().max(1.0)
    }

    fn most_lines(&self) -> usize {
        ((self.room.y - self.font.height() as f32 * self.zoom) / self.leading() + 1.0) as usize
    }

    fn holds(&self, lines: &[Line]) -> bool {
        lines.len() <= self.most_lines() && lines.iter().all(|line| self.width(line) <= self.room.x)
    }

    /// Breaks after spaces, hyphens and slashes, so a long word may still be too wide.
    fn wrap(&self, page: &[Line]) -> Vec<Line> {
        page.iter().flat_map(|line| self.wrap_evenly(line)).collect()
    }

    /// It uses the narrowest measure that needs no more lines, so that no word is left on its own.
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
        let pages = lines.len().div_ceil(self.most_lines().max(1)).max(1);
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
