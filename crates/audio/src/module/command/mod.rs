//! What the commands in a pattern mean. There are two families: numbers, and letters.

mod direction;
mod letters;
mod numbers;

pub use self::direction::{Command, Direction, LastValues, RowSlide, Wobble};
use super::song::{Cell, Ending, ModuleFormat, Note, Song};

pub fn direction(song: &Song, cell: &Cell, memory: &mut LastValues) -> Direction {
    let commands = match song.format {
        ModuleFormat::Mod | ModuleFormat::Xm => numbers::commands(song, cell, memory),
        ModuleFormat::S3m | ModuleFormat::It => letters::commands(song, cell, memory),
    };
    let (note, commands) = match commands {
        // In FastTracker 2, a release at once takes the place of the cell's note.
        [column, carried_on, Command::Release { tick: 0 }] => {
            (Some(Note::Stop(Ending::Release)), [column, carried_on, Command::Nothing])
        }
        _ => (cell.note, commands),
    };
    Direction { note, instrument: usize::from(cell.instrument).checked_sub(1), commands }
}

/// The name of the cell's command, if it is one that we can't play.
pub fn lacking(format: ModuleFormat, cell: &Cell) -> Option<&'static str> {
    match (format, numbers::name(cell), letters::name(cell), cell.value) {
        (ModuleFormat::Mod, 'E', _, 0xF1..) => Some("inverted loops (EFx)"),
        (ModuleFormat::Xm, 'X', _, 0x9F) => Some("backward samples (X9F)"),
        (ModuleFormat::It, _, 'S', 0x9F) => Some("backward samples (S9F)"),
        _ => None,
    }
}
