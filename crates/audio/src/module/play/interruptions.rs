//! Note cut, key off and retrigger: the commands that stop or restart a note within a row.

use super::channel::{Channel, Globals};
use crate::module::command::{Command, Direction};
use crate::module::sequencer::Tick;
use crate::module::song::*;

impl Channel {
    pub fn interrupt(
        &mut self,
        song: &Song,
        command: Command,
        direction: &Direction,
        tick: Tick,
        shared: &mut Globals,
    ) {
        let (is_xm, is_modplug) = (song.format == ModuleFormat::Xm, song.rules.modplug);
        match command {
            Command::Cut { tick: when } if tick.elapsed == u32::from(when) => {
                if matches!(song.format, ModuleFormat::It | ModuleFormat::S3m) && !is_modplug {
                    self.voice.iter_mut().for_each(|voice| voice.end(song, Ending::Cut));
                } else {
                    self.volume = 0;
                    self.jolt();
                }
            }
            Command::Release { tick: when } if tick.elapsed == u32::from(when) => {
                let Some(voice) = &mut self.voice else { return };
                voice.end(song, Ending::Release);
                let has_more =
                    direction.instrument.is_some() || direction.commands[0] != Command::Nothing;
                if !voice.has_volume_envelope() && !is_modplug && (when > 0 || !has_more) {
                    (self.volume, voice.is_jolted) = (0, true);
                }
            }
            Command::Restart { every } if is_xm => {
                let is_due = match tick.elapsed {
                    0 => every == 0 && !is_modplug,
                    elapsed => elapsed.is_multiple_of(every.into()),
                };
                self.stutter_ticks =
                    if is_due || tick.is_first { 0 } else { self.stutter_ticks.wrapping_add(1) };
                if is_due {
                    self.retrigger_xm_note(song, direction, shared);
                }
            }
            Command::Restart { every: every @ 1.. } => {
                let is_struck = tick.index == 0 && direction.has_note();
                if tick.index.is_multiple_of(every.into()) && !is_struck {
                    self.retrigger(song, shared);
                }
            }
            Command::Stutter { every, change }
                if self.count_stutter(song, every, direction, tick) =>
            {
                // In FastTracker 2, the volume column holds the volume where it is.
                if !(is_xm && !is_modplug && matches!(direction.commands[0], Command::Volume(_))) {
                    self.volume = stuttered(self.volume, change).clamp(0, FULL_VOLUME);
                }
                self.retrigger(song, shared);
            }
            _ => {}
        }
    }

    /// Counts a tick of Qxy or Rxy, and says whether the note is to be retriggered on it.
    fn count_stutter(&mut self, song: &Song, every: u8, direction: &Direction, tick: Tick) -> bool {
        let (count, is_struck) =
            (&mut self.stutter_ticks, tick.begins_row() && direction.note.is_some());
        let is_due;
        match (song.format, song.rules.modplug) {
            (ModuleFormat::It, false) => {
                is_due = !is_struck && *count <= 1;
                *count = if is_due || is_struck { every } else { *count - 1 };
            }
            (ModuleFormat::Xm, false) => {
                let is_key_off = matches!(direction.note, Some(Note::Stop(_)));
                if tick.is_first && direction.instrument.is_some() && !is_key_off {
                    *count = 1;
                }
                if tick.is_first && matches!(direction.commands[0], Command::Volume(1..)) {
                    return false;
                }
                is_due = *count >= every && !(tick.is_first && direction.has_note());
                *count = if is_due { 1 } else { count.wrapping_add(1) };
            }
            (ModuleFormat::Xm, true) => {
                *count = count.wrapping_add(1);
                is_due = *count >= every && !is_struck;
                *count *= u8::from(!is_due);
            }
            _ => {
                is_due = *count > 0 && count.is_multiple_of(every.max(1));
                *count = count.wrapping_add(1);
            }
        }
        is_due
    }
}

fn stuttered(volume: i32, change: u8) -> i32 {
    match change {
        0x1..=0x5 => volume - (1 << (change - 0x1)),
        0x6 => volume * 5 / 8,
        0x7 => volume / 2,
        0x9..=0xD => volume + (1 << (change - 0x9)),
        0xE => volume * 3 / 2,
        0xF => volume * 2,
        _ => volume,
    }
}
