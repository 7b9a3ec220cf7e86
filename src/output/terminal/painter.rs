//! The escape sequences that turn what a terminal shows into the next frame.

use std::fmt::{Error, Write};

use super::grid::Grid;

/// Terminals that know this pair show all that comes between at once, without tearing.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

#[derive(Default)]
pub struct CellPainter {
    shown: Option<Grid>,
}

impl CellPainter {
    /// Only the cells that differ are sent, and a colour only when it isn't the one in use.
    pub fn changes_to(&mut self, grid: Grid) -> Result<String, Error> {
        let shown = self.shown.take().filter(|shown| shown.size() == grid.size());
        let shown = shown.as_ref().map_or(&[][..], Grid::cells);
        let (mut text, width) = (String::new(), grid.size().x);
        let (mut cursor, mut ink, mut paper) = (None, None, None);
        for (place, cell) in grid.cells().iter().enumerate() {
            if shown.get(place) == Some(cell) {
                continue;
            }
            let (row, column) = (place / width, place % width);
            match cursor.replace((row, column + 1)) {
                Some(at) if at == (row, column) => {}
                Some((on, from)) if on == row => write!(text, "\x1b[{}C", column - from)?,
                _ => write!(text, "\x1b[{};{}H", row + 1, column + 1)?,
            }
            let new_ink = cell.ink.filter(|&new| ink.replace(new) != Some(new));
            let new_paper = Some(cell.paper).filter(|&new| paper.replace(new) != Some(new));
            match (new_ink, new_paper) {
                (Some(ink), Some(paper)) => write!(text, "\x1b[38;{ink};48;{paper}m")?,
                (Some(ink), None) => write!(text, "\x1b[38;{ink}m")?,
                (None, Some(paper)) => write!(text, "\x1b[48;{paper}m")?,
                (None, None) => {}
            }
            text.push(cell.glyph);
        }
        self.shown = Some(grid);
        Ok(if text.is_empty() { text } else { [BEGIN_FRAME, &text, END_FRAME].concat() })
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;
    use mode13h_core::vga::Color;
    use mode13h_engine::output::Sizing;
    use mode13h_testing::seeded;
    use proptest::prelude::*;

    use super::super::ink::Depth;
    use super::*;

    fn grid(levels: &[u8]) -> Grid {
        let pixels: Vec<_> = levels.iter().map(|&level| Color::new(level, 0, 0)).collect();
        Grid::of_pixels(&pixels, Sizing::default().fit(uvec2(5, 6)), Depth::TrueColor)
    }

    #[test]
    fn only_changed_cells_are_sent() {
        let (mut painter, mut levels) = (CellPainter::default(), [0; 30]);
        painter.changes_to(grid(&levels)).unwrap();
        assert_eq!(painter.changes_to(grid(&levels)).unwrap(), "");
        (levels[11], levels[14]) = (63, 63);
        let cells = "\x1b[2;2H\x1b[38;2;255;0;0;48;2;0;0;0m▀\x1b[2C▀";
        assert_eq!(
            painter.changes_to(grid(&levels)).unwrap(),
            [BEGIN_FRAME, cells, END_FRAME].concat()
        );
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_terminal_ends_up_with_each_frame(frames in any::<[[u8; 30]; 4]>()) {
            let [rows, columns] = [3_u16, 5].map(|cells| cells.try_into().unwrap());
            let mut terminal = vt100::Parser::new(rows, columns, 0);
            let mut painter = CellPainter::default();
            for levels in frames.map(|frame| frame.map(|level| level % 3)) {
                terminal.process(painter.changes_to(grid(&levels)).unwrap().as_bytes());
                for (place, level) in (0..).zip(levels) {
                    let cell = terminal.screen().cell(place / 10, place % 5).unwrap();
                    let is_ink = place % 10 < 5 && cell.contents() == "▀";
                    let shown = if is_ink { cell.fgcolor() } else { cell.bgcolor() };
                    prop_assert_eq!(shown, vt100::Color::Rgb(4 * level, 0, 0));
                }
            }
        }
    }
}
