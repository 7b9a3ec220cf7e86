//! The commands of MOD, 0 to F, and those that XM adds to them.

use super::event::{COARSE, Command, EffectMemory, LfoTarget, RowSlide};
use crate::module::song::{Cell, ModuleFormat, Pan, Song};

/// Below this, Fxx is a speed.
const LOWEST_TEMPO: u8 = 32;
// The memories of commands that have no letter or digit to themselves.
const FINE_UP: char = '+';
const FINE_DOWN: char = '-';
const FINER_UP: char = '>';
const FINER_DOWN: char = '<';
const FINE_LOUDER: char = '(';
const FINE_QUIETER: char = ')';
const RETRIGGER_VOLUME: char = '*';

/// The command's digit or letter, as a tracker shows it.
pub fn name(cell: &Cell) -> char {
    char::from_digit(cell.effect.into(), 36).unwrap_or(' ').to_ascii_uppercase()
}

pub fn commands(song: &Song, cell: &Cell, memory: &mut EffectMemory) -> [Command; 3] {
    let column = cell.volume.map_or(Command::Nothing, |value| volume_column(song, value, memory));
    // With a glide in both columns, FastTracker 2 takes the volume column's twice.
    if let (Some(value @ 0xF0..), '3') = (cell.volume, name(cell)) {
        let speed = (value & 15) << 4;
        return [column, Command::Nothing, glide(speed, memory)];
    }
    let carried_on = match name(cell) {
        '5' => glide(0, memory),
        '6' => Command::lfo(LfoTarget::Vibrato, 0),
        _ => Command::Nothing,
    };
    [column, carried_on, effect(song, cell, memory)]
}

fn effect(song: &Song, cell: &Cell, memory: &mut EffectMemory) -> Command {
    let (name, value, is_xm) = (name(cell), cell.value, song.format == ModuleFormat::Xm);
    let (high, low) = (value >> 4, value & 15);
    let mut recall = |name, value| if is_xm { memory.recall(name, value) } else { value };
    // ModPlug has one memory for sliding both ways.
    let down = if song.rules.modplug { '1' } else { '2' };
    match (name, high) {
        ('0', _) if value > 0 => Command::Arpeggio(high, low),
        ('1', _) => Command::PitchSlide(RowSlide::steady(recall(name, value)).times(COARSE)),
        ('2', _) => Command::PitchSlide(RowSlide::steady(recall(down, value)).times(-COARSE)),
        ('3', _) => glide(value, memory),
        ('4', _) => Command::lfo(LfoTarget::Vibrato, value),
        ('5' | '6' | 'A', _) => Command::VolumeSlide(slide(recall('A', value))),
        ('7', _) => Command::lfo(LfoTarget::Tremolo, value),
        ('8', _) => Command::Pan(Pan::At(value.into())),
        ('9', _) => Command::Offset { frames: u32::from(memory.recall(name, value)) << 8 },
        ('B', _) => Command::Jump { order: value },
        ('C', _) => Command::Volume(value),
        ('D', _) => Command::decimal_break(value),
        ('E', 0x1) => Command::PitchSlide(RowSlide::fine(recall(FINE_UP, low)).times(COARSE)),
        ('E', 0x2) => Command::PitchSlide(RowSlide::fine(recall(FINE_DOWN, low)).times(-COARSE)),
        ('E', 0x3) => Command::Glissando(low > 0),
        ('E', 0x4) => Command::Waveform(LfoTarget::Vibrato, low),
        ('E', 0x5) => Command::Finetune((low << 4 ^ if is_xm { 0x80 } else { 0 }).cast_signed()),
        ('E', 0x6) => Command::Loop { times: low },
        ('E', 0x7) => Command::Waveform(LfoTarget::Tremolo, low),
        ('E', 0x8) => Command::coarse_pan(low),
        ('E', 0x9) => Command::Retrigger { every: low },
        ('E', 0xA) => Command::VolumeSlide(RowSlide::fine(recall(FINE_LOUDER, low))),
        ('E', 0xB) => Command::VolumeSlide(RowSlide::fine(recall(FINE_QUIETER, low)).times(-1)),
        ('E', 0xC) => Command::Cut { tick: low },
        ('E', 0xD) => Command::Delay { tick: low },
        ('E', 0xE) => Command::PatternDelay(low),
        ('E', 0xF) if !is_xm => Command::InvertLoop { speed: low },
        ('F', _) if value < LOWEST_TEMPO || song.rules.lacks_tempos => Command::Speed(value),
        ('F', _) => Command::Tempo(value),
        ('G', _) => Command::GlobalVolume(value.min(64) * 2),
        ('H', _) => Command::GlobalVolumeSlide(slide(recall(name, value)).times(2)),
        ('K', _) => Command::Release { tick: if song.rules.modplug { 0 } else { value } },
        ('L', _) => Command::EnvelopePosition(value),
        ('P', _) => Command::PanSlide(slide(recall(name, value)).times(pan_step(song))),
        ('R', _) => Command::MultiRetrigger {
            every: recall(name, low),
            change: recall(RETRIGGER_VOLUME, high),
        },
        ('T', _) => {
            let value = recall(name, value);
            Command::Tremor { on: (value >> 4) + 1, off: (value & 15) + 1 }
        }
        ('X', 0x1) => Command::PitchSlide(RowSlide::fine(recall(FINER_UP, low))),
        ('X', 0x2) => Command::PitchSlide(RowSlide::fine(recall(FINER_DOWN, low)).times(-1)),
        ('Y', _) => Command::lfo(LfoTarget::Panbrello, value),
        ('Z', _) => Command::midi_macro(0, value),
        ('X', 0x9) if song.rules.modplug && low == 0 => Command::EndSurround,
        ('X', 0x9) if song.rules.modplug && low == 1 => Command::Pan(Pan::Surround),
        _ => Command::Nothing,
    }
}

fn pan_step(song: &Song) -> i16 {
    if song.rules.modplug { 4 } else { 1 }
}

fn volume_column(song: &Song, value: u8, memory: &mut EffectMemory) -> Command {
    let low = value & 15;
    match value >> 4 {
        0x1..=0x4 => Command::Volume(value - 0x10),
        0x5 if low == 0 => Command::Volume(64),
        0x6 | 0x7 => {
            let value = if value < 0x70 { low } else { low << 4 };
            memory.recall('A', value);
            Command::VolumeSlide(slide(value))
        }
        0x8 if low > 0 => {
            Command::VolumeSlide(RowSlide::fine(memory.recall(FINE_QUIETER, low)).times(-1))
        }
        0x9 if low > 0 => Command::VolumeSlide(RowSlide::fine(memory.recall(FINE_LOUDER, low))),
        0xA if song.rules.modplug => Command::lfo(LfoTarget::Vibrato, low << 4),
        0xA => Command::VibratoSpeed(low),
        0xB => Command::lfo(LfoTarget::Vibrato, low),
        0xC => Command::Pan(Pan::At(i32::from(low) << 4)),
        0xD => Command::PanSlide(RowSlide::steady(low).times(-pan_step(song))),
        0xE => Command::PanSlide(RowSlide::steady(low).times(pan_step(song))),
        0xF => glide(low << 4, memory),
        _ => Command::Nothing,
    }
}

fn glide(value: u8, memory: &mut EffectMemory) -> Command {
    Command::TonePortamento(COARSE * i16::from(memory.recall('3', value)))
}

/// Up by the high digit, or failing that, down by the low.
fn slide(value: u8) -> RowSlide {
    if value > 15 { RowSlide::steady(value >> 4) } else { RowSlide::steady(value).times(-1) }
}
