//! What each of a terminal's cells should hold: the picture, and text over it.

use glam::{USizeVec2, Vec2, usizevec2, vec2};
use mode13h_core::vga::{Color, HEIGHT, WIDTH};
use mode13h_engine::output::Canvas;
use mode13h_engine::viewer::{Anchor, TextBox};
use unicode_width::UnicodeWidthChar;

use super::ink::{Depth, TerminalColor};

const UPPER_HALF: char = '▀';
/// Paragraphs spread past the sides of a picture that has fewer columns than this.
const NARROWEST_PAGE: usize = 42;

type Line = Vec<(String, Color)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharacterCell {
    pub glyph: char,
    /// A space has no ink, since it looks the same in any.
    pub ink: Option<TerminalColor>,
    pub paper: TerminalColor,
}

pub struct Grid {
    canvas: Canvas,
    depth: Depth,
    cells: Vec<CharacterCell>,
}

impl Grid {
    pub fn of_pixels(pixels: &[Color], canvas: Canvas, depth: Depth) -> Self {
        let width = canvas.size.x as usize;
        let cell = |(&upper, &lower)| match [upper, lower].map(|color| depth.ink(color)) {
            [ink, paper] if ink == paper => CharacterCell { glyph: ' ', ink: None, paper },
            [ink, paper] => CharacterCell { glyph: UPPER_HALF, ink: Some(ink), paper },
        };
        let halves = pixels.chunks_exact(2 * width).flat_map(|two| two.iter().zip(&two[width..]));
        Self { canvas, depth, cells: halves.map(cell).collect() }
    }

    /// Columns and rows.
    pub fn size(&self) -> USizeVec2 {
        self.canvas.size.as_usizevec2() / usizevec2(1, 2)
    }

    pub fn cells(&self) -> &[CharacterCell] {
        &self.cells
    }

    /// What doesn't fit is cut off.
    pub fn write(&mut self, TextBox { anchor, paper, lines }: &TextBox) {
        let length = |line: &Line| line.iter().map(|s| s.0.chars().count()).sum();
        let extent = usizevec2(lines.iter().map(length).max().unwrap_or(0), lines.len());
        let room = self.size().saturating_sub(extent);
        let corner = match *anchor {
            Anchor::Top => usizevec2(room.x / 2, 0),
            Anchor::Middle => room / 2,
            Anchor::Bottom => usizevec2(room.x / 2, room.y.saturating_sub(1)),
            Anchor::At(point) => self.cell_at(point).min(room),
            Anchor::LowerHalf => return self.write_lower_half(lines, *paper),
        };
        self.write_lines(lines, corner, extent.x, *paper);
    }

    fn write_lower_half(&mut self, paragraphs: &[Line], paper: Color) {
        let size = self.size();
        let width = (self.canvas.picture.x as usize).max(NARROWEST_PAGE).min(size.x);
        let top = size.y / 2;
        let mut lines = vec![Line::new(); size.y - top];
        for (text, ink) in paragraphs.iter().flatten() {
            let wrapped = textwrap::wrap(text, width.saturating_sub(2).max(1));
            lines.extend(wrapped.iter().map(|line| vec![(format!(" {line}"), *ink)]));
        }
        let in_view = &lines[lines.len() - (size.y - top)..];
        self.write_lines(in_view, usizevec2((size.x - width) / 2, top), width, paper);
    }

    fn write_lines(&mut self, lines: &[Line], corner: USizeVec2, width: usize, paper: Color) {
        let (size, paper) = (self.size(), self.depth.ink(paper));
        for (row, line) in self.cells.chunks_mut(size.x).skip(corner.y).zip(lines) {
            let mut letters = line.iter().flat_map(|(text, ink)| text.chars().map(|c| (c, *ink)));
            for cell in row[corner.x..].iter_mut().take(width) {
                *cell = match letters.next().filter(|(letter, _)| !letter.is_whitespace()) {
                    Some((letter, ink)) => CharacterCell {
                        glyph: one_cell_wide(letter),
                        ink: Some(self.depth.ink(ink)),
                        paper,
                    },
                    None => CharacterCell { glyph: ' ', ink: None, paper },
                };
            }
        }
    }

    fn cell_at(&self, point: Vec2) -> USizeVec2 {
        let across = point / vec2(WIDTH as f32, HEIGHT as f32);
        let pixel = self.canvas.margin().as_vec2() + across * self.canvas.picture.as_vec2();
        (pixel / vec2(1.0, 2.0)).round().as_usizevec2()
    }
}

/// Text may quote a user's file. Control characters would be obeyed, and wide ones shift the row.
fn one_cell_wide(letter: char) -> char {
    if letter.width() == Some(1) { letter } else { '?' }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;
    use mode13h_engine::output::Sizing;

    use super::*;

    #[test]
    fn text_boxes_are_clipped_and_stay_text() {
        let canvas = Sizing::default().fit(uvec2(6, 2));
        let mut grid = Grid::of_pixels(&[Color::BLACK; 12], canvas, Depth::Indexed);
        let lines = vec![vec![("é\x1b\u{9b}火 too long".into(), Color::WHITE)]; 3];
        for anchor in [Anchor::Middle, Anchor::Bottom, Anchor::At(vec2(300.0, 190.0))] {
            grid.write(&TextBox { anchor, paper: Color::BLACK, lines: lines.clone() });
            assert_eq!(grid.cells().iter().map(|cell| cell.glyph).collect::<String>(), "é??? t");
        }
    }

    #[test]
    fn paragraphs_wrap_in_the_lower_half_and_their_end_stays_in_view() {
        let lines = ["gone", "one two six", "end"].map(|text| vec![(text.into(), Color::WHITE)]);
        let text_box =
            TextBox { anchor: Anchor::LowerHalf, paper: Color::BLACK, lines: lines.into() };
        for (columns, rows, shown) in [(9, 5, "|| one two| six| end"), (1, 1, ""), (5, 1, " end")] {
            let canvas = Sizing::default().fit(uvec2(columns, 2 * rows));
            let pixels = vec![Color::BLACK; canvas.size.element_product() as usize];
            let mut grid = Grid::of_pixels(&pixels, canvas, Depth::Indexed);
            grid.write(&text_box);
            let text =
                |row: &[CharacterCell]| row.iter().map(|cell| cell.glyph).collect::<String>();
            let rows =
                grid.cells().chunks(columns as usize).map(|row| text(row).trim_end().to_owned());
            assert_eq!(rows.collect::<Vec<_>>().join("|"), shown);
        }
    }
}
