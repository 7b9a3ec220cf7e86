//! What a cell tells its channel to do, in the same terms for all four formats.

use crate::module::song::{CHOSEN_MACROS, EnvelopeKind, Note, NoteAction, Pan};

#[derive(Clone, Copy, Default)]
pub struct Event {
    pub note: Option<Note>,
    /// Counted from 0.
    pub instrument: Option<usize>,
    /// The volume column's, and then the effect column's, which can be two in one.
    pub commands: [Command; 3],
}

impl Event {
    pub fn glides(&self) -> bool {
        self.commands.iter().any(|command| matches!(command, Command::TonePortamento(_)))
    }

    /// The tick on which its note is played.
    pub fn delay(&self) -> u32 {
        if let [.., Command::Delay { tick }] = self.commands { tick.into() } else { 0 }
    }

    pub fn has_note(&self) -> bool {
        matches!(self.note, Some(Note::On(_)))
    }
}

/// A change on a row's first tick, and on each of the others.
#[derive(Clone, Copy, PartialEq)]
pub struct RowSlide {
    pub first: i16,
    pub later: i16,
}

impl RowSlide {
    pub fn fine(first: impl Into<i16>) -> Self {
        Self { first: first.into(), later: 0 }
    }

    pub fn steady(later: impl Into<i16>) -> Self {
        Self { first: 0, later: later.into() }
    }

    pub fn times(self, factor: i16) -> Self {
        Self { first: self.first * factor, later: self.later * factor }
    }
}

/// What a low-frequency oscillator (LFO) moves.
#[derive(Clone, Copy, PartialEq)]
pub enum LfoTarget {
    Vibrato,
    Tremolo,
    Panbrello,
}

/// Steps of pitch are 64ths of a semitone, or quarters of the Amiga's period. Most commands count
/// in this many.
pub const COARSE: i16 = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Command {
    #[default]
    Nothing,

    Speed(u8),
    Tempo(u8),
    TempoSlide(i8),
    Jump {
        order: u8,
    },
    Break {
        row: u8,
    },
    /// With 0 it marks where the loop begins.
    Loop {
        times: u8,
    },
    PatternDelay(u8),
    FinePatternDelay(u8),
    GlobalVolume(u8),
    GlobalVolumeSlide(RowSlide),

    Volume(u8),
    VolumeSlide(RowSlide),
    ChannelVolume(u8),
    ChannelVolumeSlide(RowSlide),
    Pan(Pan),
    PanSlide(RowSlide),
    EndSurround,
    PitchSlide(RowSlide),
    /// Slides towards the cell's note, which isn't triggered.
    TonePortamento(i16),
    /// Whether glides move by whole semitones.
    Glissando(bool),
    Finetune(i8),
    Arpeggio(u8, u8),
    /// A speed or depth of 0 stays as it was.
    Lfo {
        what: LfoTarget,
        speed: u8,
        depth: u8,
    },
    /// Scream Tracker's plays the vibrato's own depth at a quarter.
    FineVibrato {
        speed: u8,
        depth: u8,
    },
    VibratoSpeed(u8),
    Waveform(LfoTarget, u8),
    /// Ticks of sound, and of silence.
    Tremor {
        on: u8,
        off: u8,
    },
    /// Starts the sample again, counting ticks from the row's start.
    Retrigger {
        every: u8,
    },
    /// The same, counting on from row to row, with one of sixteen changes of volume.
    MultiRetrigger {
        every: u8,
        change: u8,
    },
    Offset {
        frames: u32,
    },
    Delay {
        tick: u8,
    },
    Cut {
        tick: u8,
    },
    Release {
        tick: u8,
    },
    InvertLoop {
        speed: u8,
    },
    EnvelopePosition(u8),
    Envelope(EnvelopeKind, bool),
    /// What becomes of this note when the next one begins.
    NewNoteAction(NoteAction),
    PastNoteAction(NoteAction),
    Macro {
        index: u8,
        value: u8,
    },
}

impl Command {
    /// The position runs from 0 at the left to 15.
    pub fn coarse_pan(position: u8) -> Self {
        Self::Pan(Pan::At((i32::from(position) * 256 + 8) / 15))
    }

    pub fn lfo(what: LfoTarget, value: u8) -> Self {
        Self::Lfo { what, speed: value >> 4, depth: (value & 15) * COARSE as u8 }
    }

    /// Zxx: up to 7F the chosen macro takes the value, and from there each has its own.
    pub fn midi_macro(chosen: u8, value: u8) -> Self {
        match value.checked_sub(0x80) {
            None => Self::Macro { index: chosen, value },
            Some(own) => Self::Macro { index: CHOSEN_MACROS as u8 + own, value: 0 },
        }
    }

    /// The row is written in decimal, one digit in each half of the byte.
    pub fn decimal_break(value: u8) -> Self {
        Self::Break { row: (value >> 4) * 10 + (value & 15) }
    }
}

/// Effect memory: a channel's latest values, for the commands whose 0 means "as before".
#[derive(Clone)]
pub struct EffectMemory([u8; 64]);

impl Default for EffectMemory {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl EffectMemory {
    /// Commands that share a memory give the same letter or digit.
    pub fn of(&mut self, name: char) -> &mut u8 {
        &mut self.0[(name as usize - ' ' as usize) % 64]
    }

    pub fn recall(&mut self, name: char, value: u8) -> u8 {
        let latest = self.of(name);
        if value != 0 {
            *latest = value;
        }
        *latest
    }
}
