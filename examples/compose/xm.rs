//! Writes a FastTracker 2 module, version 1.04.

use anyhow::{Context, Result, ensure};

use crate::sounds::Sound;

const ROWS_IN_PATTERN: usize = 64;
/// At six ticks a row, four rows are a beat of the module's tempo.
const TICKS_IN_ROW: u16 = 6;
const NOTES: usize = 96;

pub struct Song {
    pub name: String,
    pub bpm: u8,
    pub rows: usize,
    /// Each channel's cells. Those missing at the end are empty.
    pub channels: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub note: Option<Note>,
    pub command: Option<Command>,
}

#[derive(Clone, Copy)]
pub enum Note {
    Strike { pitch: i32, sound: usize, volume: u8 },
    Release,
}

#[derive(Clone, Copy)]
pub enum Command {
    /// Semitones to the second and third notes.
    Arpeggio(u8, u8),
    Pan(u8),
}

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    fn padded(&mut self, bytes: &[u8], length: usize) -> &mut Self {
        self.0.extend(bytes.iter().chain(std::iter::repeat(&0)).take(length));
        self
    }

    fn words(&mut self, words: &[u16]) -> &mut Self {
        self.0.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        self
    }

    fn size(&mut self, size: usize) -> &mut Self {
        self.bytes(&(size as u32).to_le_bytes())
    }
}

pub fn encode(song: &Song, sounds: &[Sound]) -> Result<Vec<u8>> {
    const LINEAR_PITCH: u16 = 1;
    let patterns = u8::try_from(song.rows.div_ceil(ROWS_IN_PATTERN)).context("it is too long")?;
    let order: Vec<u8> = (0..patterns).collect();
    let mut file = Bytes::default();
    file.bytes(b"Extended Module: ").padded(song.name.as_bytes(), 20).bytes(&[0x1A]);
    file.padded(b"mode13h", 20).words(&[0x0104]).size(276);
    file.words(&[patterns.into(), 0, song.channels.len() as u16, patterns.into()]);
    file.words(&[sounds.len() as u16, LINEAR_PITCH, TICKS_IN_ROW, song.bpm.into()]);
    file.padded(&order, 256);

    for first in (0..song.rows).step_by(ROWS_IN_PATTERN) {
        let rows = first..song.rows.min(first + ROWS_IN_PATTERN);
        let mut packed = Bytes::default();
        for row in rows.clone() {
            for channel in &song.channels {
                pack(channel.get(row).copied().unwrap_or_default(), &mut packed)?;
            }
        }
        file.size(9).bytes(&[0]).words(&[rows.len() as u16, packed.0.len() as u16]);
        file.bytes(&packed.0);
    }
    for sound in sounds {
        instrument(sound, &mut file);
        sample(sound, &mut file);
    }
    Ok(file.0)
}

/// A cell is a byte with a bit for each column that follows.
fn pack(cell: Cell, packed: &mut Bytes) -> Result<()> {
    let (note_bits, note) = match cell.note {
        Some(Note::Strike { pitch, sound, volume }) => {
            ensure!((0..NOTES as i32).contains(&pitch), "a note is outside C0 to B7");
            (0b111, vec![pitch as u8 + 1, sound as u8 + 1, 0x10 + volume])
        }
        Some(Note::Release) => (0b001, vec![NOTES as u8 + 1]),
        None => (0, vec![]),
    };
    let (command_bits, command) = match cell.command {
        Some(Command::Arpeggio(second, third)) => (0b11000, vec![0, second << 4 | third]),
        Some(Command::Pan(pan)) => (0b11000, vec![8, pan]),
        None => (0, vec![]),
    };
    packed.bytes(&[0x80 | note_bits | command_bits]).bytes(&note).bytes(&command);
    Ok(())
}

fn instrument(sound: &Sound, file: &mut Bytes) {
    const ON_WITH_SUSTAIN: u8 = 0b11;
    /// A sine: its sweep, depth and rate.
    const VIBRATO: [u8; 4] = [0, 24, 10, 30];
    let points = sound.envelope.len() as u8;
    let mut envelope = Bytes::default();
    for &(tick, volume) in sound.envelope {
        envelope.words(&[tick, volume]);
    }
    file.size(263).padded(sound.name.as_bytes(), 22).bytes(&[0]).words(&[1]).size(40);
    // Every note plays sample 0, and there is no panning envelope.
    file.padded(&[], NOTES).padded(&envelope.0, 96);
    file.padded(&[points, 0, points.saturating_sub(2)], 8);
    file.bytes(&[if points > 0 { ON_WITH_SUSTAIN } else { 0 }, 0]);
    file.padded(if sound.has_vibrato { &VIBRATO } else { &[] }, 28);
}

fn sample(sound: &Sound, file: &mut Bytes) {
    const SIXTEEN_BITS: u8 = 0x10;
    let length = sound.samples.len();
    let (start, looped) = sound.loop_start.map_or((0, 0), |start| (start, length - start));
    file.size(length * 2).size(start * 2).size(looped * 2);
    let kind = SIXTEEN_BITS | u8::from(looped > 0);
    file.bytes(&[64, 0, kind, sound.pan, 12 * sound.octaves_up as u8, 0]);
    file.padded(sound.name.as_bytes(), 22);
    let mut previous = 0i16;
    for value in sound.samples.iter().map(|value| (value * 32000.0).round() as i16) {
        file.bytes(&value.wrapping_sub(previous).to_le_bytes());
        previous = value;
    }
}
