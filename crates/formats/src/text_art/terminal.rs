//! The part of a DOS terminal that artists used: colours, cursor moves and erasing.
//!
//! A VT100 emulator doesn't serve: DOS prints most control codes as signs, and art has no last row.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::art::{Growth, Imprint, TextArt, TextFont};
use super::pen::Pen;

const MAX_ROWS: usize = 10_000;
const MAX_STROKES: usize = 2_000_000;
const TAB: usize = 8;

#[derive(Clone, Copy, Default)]
struct Cursor {
    column: usize,
    row: usize,
}

pub struct Console {
    art: TextArt,
    now: Growth,
    cursor: Cursor,
    saved: Cursor,
    pen: Pen,
    has_ice_colors: bool,
    /// Outside DOS, a full line and its line end make one row, not two.
    wraps_late: bool,
}

impl Console {
    pub fn new(columns: usize, font: TextFont, has_ice_colors: bool, wraps_late: bool) -> Self {
        Self {
            art: TextArt { columns, bytes: 0, font, strokes: Vec::new(), growth: Vec::new() },
            now: Growth { arrived: 0, rows: 0, cleared: 0 },
            cursor: Cursor::default(),
            saved: Cursor::default(),
            pen: Pen::PLAIN,
            has_ice_colors,
            wraps_late,
        }
    }

    pub fn print(mut self, text: &str) -> Result<TextArt> {
        let mut sequence: Option<String> = None;
        for character in text.chars() {
            self.now.arrived += 1;
            match (sequence.take(), character) {
                (_, '\x1B') => sequence = Some(String::new()),
                (Some(begun), '[') if begun.is_empty() => sequence = Some("[".into()),
                (Some(mut begun), ' '..='?') if !begun.is_empty() => {
                    begun.push(character);
                    sequence = Some(begun);
                }
                (Some(begun), '@'..='~') if !begun.is_empty() => {
                    self.obey(&begun[1..], character)?
                }
                _ => self.type_out(character)?,
            }
        }
        self.art.bytes = self.now.arrived as usize;
        self.art.strokes.sort_by_key(|stroke| stroke.place);
        Ok(self.art)
    }

    fn type_out(&mut self, character: char) -> Result<()> {
        let columns = self.art.columns;
        match character {
            '\r' => self.cursor.column = 0,
            '\n' => self.new_line(),
            '\t' => self.cursor.column = ((self.cursor.column / TAB + 1) * TAB).min(columns),
            _ => {
                if self.cursor.column >= columns {
                    self.new_line();
                }
                let column = self.cursor.column;
                self.write(
                    column..column + 1,
                    if character.is_control() { ' ' } else { character },
                )?;
                self.cursor.column += 1;
                if self.cursor.column == columns && !self.wraps_late {
                    self.new_line();
                }
            }
        }
        Ok(())
    }

    fn new_line(&mut self) {
        self.cursor = Cursor { column: 0, row: self.cursor.row + 1 };
    }

    fn obey(&mut self, numbers: &str, command: char) -> Result<()> {
        let read = |digits: &str| {
            let digits = digits.chars().filter_map(|digit| digit.to_digit(10));
            digits.fold(0, |number, digit| (number * 10 + digit as usize).min(MAX_ROWS + 1))
        };
        let nth = |place: usize| numbers.split(';').nth(place).map_or(0, read);
        let (Cursor { column, row }, columns) = (self.cursor, self.art.columns);
        let steps = nth(0).max(1);
        match command {
            'A' => self.cursor.row = row.saturating_sub(steps),
            'B' => self.cursor.row = row.saturating_add(steps).min(MAX_ROWS),
            'C' => self.cursor.column = (column + steps).min(columns),
            'D' => self.cursor.column = column.saturating_sub(steps),
            'G' => self.cursor.column = steps.min(columns) - 1,
            'H' | 'f' => {
                self.cursor = Cursor { column: nth(1).clamp(1, columns) - 1, row: steps - 1 }
            }
            'J' if nth(0) == 2 => {
                self.cursor = Cursor::default();
                self.now = Growth { rows: 0, cleared: self.now.arrived, ..self.now };
                self.art.growth.push(self.now);
            }
            'K' => {
                let (from, to) = (column.min(columns), (column + 1).min(columns));
                self.write([from..columns, 0..to, 0..columns][nth(0).min(2)].clone(), ' ')?;
            }
            'h' | 'l' if numbers == "?33" => self.has_ice_colors = command == 'h',
            'm' => {
                let parameter = |parameter: &str| parameter.split(':').map(read).collect();
                self.pen.select(&numbers.split(';').map(parameter).collect::<Vec<_>>());
            }
            't' => self.pen.refine(&numbers.split(';').map(read).collect::<Vec<_>>()),
            's' => self.saved = self.cursor,
            'u' => self.cursor = self.saved,
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, columns: Range<usize>, character: char) -> Result<()> {
        let (cell, row) = (self.pen.cell(character, self.has_ice_colors), self.cursor.row);
        ensure!(row < MAX_ROWS, "it is over the limit of 10,000 rows");
        ensure!(self.art.strokes.len() < MAX_STROKES, "it writes over 2 million cells");
        let (start, arrived) = (row * self.art.columns, self.now.arrived);
        let stroke = |column| Imprint { place: (start + column) as u32, arrived, cell };
        self.art.strokes.extend(columns.map(stroke));
        if row >= self.now.rows {
            self.now.rows = row + 1;
            self.art.growth.push(self.now);
        }
        Ok(())
    }
}
