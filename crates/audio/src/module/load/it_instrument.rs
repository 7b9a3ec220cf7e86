//! An IT's instruments, in the layouts of before and after Impulse Tracker 2.

use super::envelope;
use super::reader::{ByteReader, Bytes};
use crate::module::song::*;

const INSTRUMENT_HEADER: usize = 550;
const MAX_POINTS: usize = 25;
/// The top bit of a setting says whether it is used.
const TOP_BIT: u8 = 0x80;
const NEW_NOTE_ACTIONS: [NoteAction; 4] =
    [NoteAction::Cut, NoteAction::Continue, NoteAction::Release, NoteAction::Fade];

/// Instruments have one layout before Impulse Tracker 2, and another from then on.
pub fn instrument(reader: &mut ByteReader, at: usize, is_early: bool) -> Instrument {
    let header = if at == 0 { Bytes(&[]) } else { reader.part(at, INSTRUMENT_HEADER) };
    let key = |index: usize| {
        let sample = usize::from(header.byte(65 + 2 * index)).checked_sub(1)?;
        let note = Some(header.byte(64 + 2 * index)).filter(|&note| usize::from(note) < NOTES);
        Some(KeyMapping { note: note.unwrap_or(index as u8), sample })
    };
    let keys = (0..NOTES).map(key).collect();
    Instrument {
        name: header.text(32, 26),
        keys,
        ..if is_early { old_instrument(header) } else { new_instrument(header) }
    }
}

fn new_instrument(header: Bytes) -> Instrument {
    const SWEEPS_FILTER: u8 = 0x80;
    const ENVELOPES: [usize; 3] = [304, 386, 468];
    let if_used = |at| header.byte(at).checked_sub(TOP_BIT);
    let checks = [
        None,
        Some(DuplicateCheck::Note),
        Some(DuplicateCheck::Sample),
        Some(DuplicateCheck::Instrument),
    ];
    let check = checks.get(usize::from(header.byte(18))).copied().flatten();
    let action =
        [NoteAction::Cut, NoteAction::Release, NoteAction::Fade][usize::from(header.byte(19) % 3)];
    let envelopes = ENVELOPES.map(|at| {
        let bytes = header.from(at);
        let point =
            |n| Point { tick: bytes.word(7 + 3 * n) as u32, value: bytes.signed(6 + 3 * n) };
        let points = (0..MAX_POINTS.min(bytes.byte(1).into())).map(point).collect();
        envelope(bytes.byte(0), bytes.from(2), points)
    });
    Instrument {
        envelopes,
        sweeps_filter: header.byte(ENVELOPES[2]) & SWEEPS_FILTER != 0,
        fade: header.word(20) as f32 / 1024.0,
        attenuation: 1.0 - f32::from(header.byte(24).min(128)) / 128.0,
        pan: (header.byte(25) < TOP_BIT).then_some(RIGHT.min(4 * i32::from(header.byte(25)))),
        pitch_pan_separation: header.signed(22),
        pitch_pan_centre: header.byte(23),
        volume_swing: f32::from(header.byte(26).min(100)) / 100.0,
        pan_swing: 4.0 * f32::from(header.byte(27).min(64)),
        cutoff: if_used(58),
        resonance: if_used(59),
        new_note_action: NEW_NOTE_ACTIONS[usize::from(header.byte(17) % 4)],
        duplicates: check.map(|check| (check, action)),
        ..Instrument::default()
    }
}

fn old_instrument(header: Bytes) -> Instrument {
    const NO_MORE: u8 = 0xFF;
    let pairs = header.part(504, 2 * MAX_POINTS).0.chunks_exact(2);
    let points = pairs.take_while(|pair| pair[0] != NO_MORE);
    let points = points.map(|pair| Point { tick: pair[0].into(), value: pair[1].into() });
    let volume = envelope(header.byte(17), header.from(18), points.collect());
    Instrument {
        envelopes: [volume, Envelope::default(), Envelope::default()],
        fade: header.word(24) as f32 / 512.0,
        new_note_action: NEW_NOTE_ACTIONS[usize::from(header.byte(26) % 4)],
        duplicates: (header.byte(27) != 0).then_some((DuplicateCheck::Note, NoteAction::Cut)),
        ..Instrument::default()
    }
}

/// `ends` numbers the first and last points of the loop, and then of the sustain.
fn envelope(flags: u8, ends: Bytes, points: Vec<Point>) -> Envelope {
    let points = envelope::ordered_points(points);
    let span = |flag: u8, at| {
        envelope::ticks_between(&points, ends.byte(at), ends.byte(at + 1))
            .filter(|_| flags & flag != 0)
    };
    let (repeat, sustain) = (span(2, 0), span(4, 2));
    Envelope { is_on: flags & 1 != 0, carries: flags & 8 != 0, repeat, sustain, points }
}
