//! What OpenMPT adds to the end of a module, and the tracker library doesn't read.

use xmrs::prelude::Module as Song;

use super::bytes::word;

/// OpenMPT can count the tempo in ticks a second, or in true beats a minute. This restates it the
/// classic way, and gives the rows in a beat if they count.
pub fn restate_tempo(song: &mut Song, bytes: &[u8]) -> Option<f64> {
    const TICKS_A_SECOND: u8 = 1;
    const BEATS_A_MINUTE: u8 = 2;
    let mode = field(bytes, b"..MT")?;
    let rows_per_beat = f64::from(field(bytes, b".BPR").unwrap_or(4).max(1));
    for row in &mut song.timeline_map.entries {
        let ticks_a_second = f64::from(row.bpm_at_row)
            * match mode {
                TICKS_A_SECOND => 1.0,
                BEATS_A_MINUTE => rows_per_beat * f64::from(row.speed_at_row) / 60.0,
                _ => return None,
            };
        row.bpm_at_row = (ticks_a_second * 2.5).round().max(1.0) as u16;
    }
    (mode == BEATS_A_MINUTE).then_some(rows_per_beat)
}

/// A field is its name backwards, its size, and its value, whose low byte is enough here.
fn field(bytes: &[u8], name: &[u8; 4]) -> Option<u8> {
    let mut fields = &bytes[bytes.windows(4).rposition(|mark| mark == b"STPM")? + 4..];
    while !fields.starts_with(name) {
        fields = fields.get(6 + word(fields, 4)?..)?;
    }
    fields.get(6).copied()
}
