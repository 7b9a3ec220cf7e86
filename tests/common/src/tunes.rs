//! Small tunes whose every note is known.

/// A MOD of one 64-row pattern, played `repeats` times. On every row in `rows`, channel 1 strikes a
/// short square wave. `effects` are (row, command, parameter), and go on channel 4.
pub fn module(repeats: u8, rows: &[usize], effects: &[(usize, u8, u8)]) -> Vec<u8> {
    const SAMPLE_WORDS: u16 = 160;
    const MIDDLE_C: u16 = 428;
    let mut bytes = vec![0; 1084 + 1024];
    bytes[..5].copy_from_slice(b"blips");
    bytes[42..44].copy_from_slice(&SAMPLE_WORDS.to_be_bytes());
    bytes[45] = 64;
    bytes[950] = repeats;
    bytes[1080..1084].copy_from_slice(b"M.K.");
    let cell = |row: usize, channel: usize| 1084 + row * 16 + channel * 4;
    for &row in rows {
        let [high, low] = MIDDLE_C.to_be_bytes();
        bytes[cell(row, 0)..][..4].copy_from_slice(&[high, low, 0x10, 0]);
    }
    for &(row, command, parameter) in effects {
        bytes[cell(row, 3)..][..4].copy_from_slice(&[0, 0, command, parameter]);
    }
    bytes.extend((0..SAMPLE_WORDS * 2).map(|at| if at % 16 < 8 { 100 } else { 156 }));
    bytes
}

/// A mono WAV of sixteen bits.
pub fn recording(rate: u32, samples: impl Iterator<Item = i16>) -> Vec<u8> {
    let data: Vec<u8> = samples.flat_map(i16::to_le_bytes).collect();
    let size = data.len() as u32;
    let format = [16, 0x0001_0001, rate, rate * 2, 0x0010_0002].map(u32::to_le_bytes).concat();
    let parts: [&[u8]; 7] = [
        b"RIFF",
        &(size + 36).to_le_bytes(),
        b"WAVEfmt ",
        &format,
        b"data",
        &size.to_le_bytes(),
        &data,
    ];
    parts.concat()
}
