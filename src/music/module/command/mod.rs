//! What the commands in a pattern mean. There are two families: numbers, and letters.

mod direction;
mod letters;
mod numbers;

pub use self::direction::{Command, Direction, Memory, Slide, Wobble};
use super::song::{Cell, Format, Song};

pub fn direction(song: &Song, cell: &Cell, memory: &mut Memory) -> Direction {
    let commands = match song.format {
        Format::Mod | Format::Xm => numbers::commands(song, cell, memory),
        Format::S3m | Format::It => letters::commands(song, cell, memory),
    };
    Direction { note: cell.note, instrument: usize::from(cell.instrument).checked_sub(1), commands }
}

/// The name of the cell's command, if it is one that we can't play.
pub fn lacking(format: Format, cell: &Cell) -> Option<&'static str> {
    match (format, numbers::name(cell), letters::name(cell), cell.value) {
        (Format::Mod, 'E', _, 0xF1..) => Some("inverted loops (EFx)"),
        (Format::Xm, 'X', _, 0x9F) => Some("backward samples (X9F)"),
        (Format::It, _, 'S', 0x9F) => Some("backward samples (S9F)"),
        _ => None,
    }
}
