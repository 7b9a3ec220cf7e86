//! What the commands in a pattern mean. There are two families: numbers, and letters.

mod event;
mod letters;
mod numbers;

pub use self::event::{Command, EffectMemory, Event, LfoTarget, RowSlide};
use super::song::{Cell, ModuleFormat, Song};

pub fn event(song: &Song, cell: &Cell, memory: &mut EffectMemory) -> Event {
    let commands = match song.format {
        ModuleFormat::Mod | ModuleFormat::Xm => numbers::commands(song, cell, memory),
        ModuleFormat::S3m | ModuleFormat::It => letters::commands(song, cell, memory),
    };
    Event { note: cell.note, instrument: usize::from(cell.instrument).checked_sub(1), commands }
}

/// The name of the cell's command, if it is one that we can't play.
pub fn unsupported(format: ModuleFormat, cell: &Cell) -> Option<&'static str> {
    match (format, numbers::name(cell), letters::name(cell), cell.value) {
        (ModuleFormat::Xm, 'X', _, 0x9F) => Some("backward samples (X9F)"),
        (ModuleFormat::It, _, 'S', 0x9F) => Some("backward samples (S9F)"),
        _ => None,
    }
}
