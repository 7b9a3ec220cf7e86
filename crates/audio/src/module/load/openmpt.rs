//! What OpenMPT adds to the end of a module.

use super::reader::{ByteReader, Bytes};
use crate::module::song::{Song, TempoUnit};

pub fn apply(reader: &mut ByteReader, song: &mut Song) {
    const TICKS_A_SECOND: usize = 1;
    const BEATS_A_MINUTE: usize = 2;
    const MODPLUGS_MIX: usize = 0;
    const FASTTRACKERS_MIX: usize = 5;
    let Some(fields) = reader.rest().after_last(b"STPM") else { return };
    let field = |name| field(fields, name);
    let rows_per_beat = field(b".BPR").unwrap_or(4).clamp(1, 255) as u8;
    song.tempo_unit = match field(b"..MT") {
        Some(TICKS_A_SECOND) => TempoUnit::TicksASecond,
        Some(BEATS_A_MINUTE) => TempoUnit::BeatsAMinute { rows_per_beat },
        _ => TempoUnit::Classic,
    };
    if let Some(tempo) = field(b"..TD") {
        song.tempo = tempo.clamp(32, 1000) as f64;
    }
    if let Some(volume) = field(b".APS") {
        song.gain = volume.min(2000) as f32 / 128.0;
    }
    if let Some(mix) = field(b".MMP") {
        song.rules.equal_power = mix == FASTTRACKERS_MIX;
        song.rules.modplug_levels = mix == MODPLUGS_MIX;
    }
    if reader.file.after_last(b"FX00").is_some() {
        reader.lacking.insert("OpenMPT plug-ins");
    }
}

/// A field is its name backwards, its size, and its value.
fn field(mut fields: Bytes, name: &[u8; 4]) -> Option<usize> {
    while !fields.has(0, name) {
        fields = Bytes(fields.0.get(6 + fields.word(4)..)?);
    }
    Some(fields.part(6, fields.word(4)).long(0))
}

/// ModPlug Tracker, OpenMPT's forerunner, plays a song more quietly the more channels it has.
pub fn modplug_gain(channels: usize) -> f32 {
    let divisor = match channels.min(31) / 2 {
        pairs @ ..4 => 64 + 16 * pairs.max(2),
        pairs @ ..8 => 96 + 8 * pairs,
        pairs => 128 + 4 * pairs,
    };
    64.0 / divisor as f32
}
