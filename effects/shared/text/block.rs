//! Breaks a title into lines, and sets them at the font's own size.

use glam::{IVec2, Vec2, ivec2, vec2};
use mode13h::draw::{Font, Sprite};

/// A longer title would be too small to read.
const MAX_CHARACTERS: usize = 160;
/// A line of fewer rows than this is hard to read.
const LEAST_ROWS: f32 = 7.0;

/// A title in centred lines, cropped to its ink.
pub struct Block {
    pub ink: Sprite,
    /// The row at which the first line's capitals start.
    pub cap_top: f32,
    pub cap_height: f32,
    /// Lines are this many rows apart.
    pub leading: f32,
}

impl Block {
    /// Sets a title in the lines that let it be largest in `room`. One line is broken only if that
    /// makes it `worth_a_break` times as large, and several only if they would be too small to read.
    pub fn set(title: &str, font: &Font, room: Vec2, worth_a_break: f32) -> Self {
        let title: String = title.trim().chars().take(MAX_CHARACTERS).collect();
        let lines = break_lines(&title, font, room, worth_a_break);
        let leading = (font.height() + font.height() / 12) as i32;
        let mut dots = Vec::new();
        for (row, line) in (0..).zip(&lines) {
            dots.extend(inked(font, line, ivec2(font.width(line) as i32 / -2, row * leading)));
        }
        let (low, high) = bounds(&dots);
        let size = (high - low).as_usizevec2();
        let mut ink = Sprite::from_fn(size.x, size.y, |_, _| 0);
        for (at, index) in dots {
            let at = (at - low).as_usizevec2();
            ink.pixels_mut()[at.y * size.x + at.x] = index;
        }
        let (top, bottom) = bounds(&inked(font, "H", IVec2::ZERO));
        let (cap_top, cap_height) = ((top.y - low.y) as f32, (bottom.y - top.y) as f32);
        Self { ink, cap_top, cap_height, leading: leading as f32 }
    }
}

fn break_lines(title: &str, font: &Font, room: Vec2, worth_a_break: f32) -> Vec<String> {
    let zoom = |lines: &[String]| {
        let width = lines.iter().map(|line| font.width(line)).max().unwrap_or(0).max(1);
        (room / vec2(width as f32, (lines.len() * font.height()) as f32)).min_element()
    };
    let as_given = wrap(title, font, usize::MAX);
    if as_given.len() > 1 && zoom(&as_given) * font.height() as f32 >= LEAST_ROWS {
        return as_given;
    }
    let merit = |lines: &[String]| zoom(lines) * if lines.len() > 1 { 1.0 } else { worth_a_break };
    // Of layouts that tie, the narrowest has the most even lines.
    let widths = (1..=64).rev().map(|share| font.width(title) * share / 64);
    let layouts = widths.map(|width| wrap(title, font, width));
    layouts.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or_default()
}

/// Breaks at spaces, so a long word may still be wider than `width`.
pub fn wrap(title: &str, font: &Font, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in title.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() && font.width(&line) + font.width(" ") + font.width(word) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.extend([if line.is_empty() { "" } else { " " }, word]);
        }
        lines.push(line);
    }
    lines
}

/// Lists each inked pixel of a line, with its index.
fn inked(font: &Font, line: &str, mut pen: IVec2) -> Vec<(IVec2, u8)> {
    let mut dots = Vec::new();
    for glyph in line.chars().map(|character| font.glyph(character)) {
        let (width, corner) = (glyph.sprite().width() as i32, pen + glyph.offset());
        let ink = (0..).zip(glyph.sprite().pixels()).filter(|(_, index)| **index != 0);
        dots.extend(ink.map(|(at, &index)| (corner + ivec2(at % width, at / width), index)));
        pen.x += glyph.advance();
    }
    dots
}

fn bounds(dots: &[(IVec2, u8)]) -> (IVec2, IVec2) {
    let boxes = dots.iter().map(|&(at, _)| (at, at + 1));
    boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((IVec2::ZERO, IVec2::ONE))
}

#[cfg(test)]
mod tests {
    use mode13h::formats::{File, load_font};

    use super::*;

    #[test]
    fn the_lines_that_were_given_are_kept_while_they_can_be_read() {
        let art = include_bytes!("../../../fonts/display.txt");
        let font = load_font(&File::from_bytes("display.txt", &art[..])).unwrap();
        let lines = |title: &str| break_lines(title, &font, vec2(288.0, 150.0), 1.25);
        assert_eq!(lines("HAPPY BIRTHDAY\nANNA"), ["HAPPY BIRTHDAY", "ANNA"]);
        assert_eq!(lines("HAPPY BIRTHDAY ANNA"), ["HAPPY", "BIRTHDAY", "ANNA"]);
        assert!(lines(&format!("{}\nANNA", "MANY WORDS ".repeat(12))).len() > 2);
    }
}
