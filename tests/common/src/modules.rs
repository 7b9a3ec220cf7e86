//! Makes small modules of all four formats from a few lines of notation.
//!
//! Patterns are parted by `/`, rows by `,` and channels by `|`. A cell has any of a note (`C-5`,
//! `===` to release, `^^^` to cut, `~~~` to fade), an instrument (`i1`), the volume column's byte
//! (`v20`) and a command (`A0F`). A pattern lasts sixteen rows. A word such as `i3.nna=2`, anywhere,
//! changes one of an instrument's [`SETTINGS`]. Numbers are hexadecimal.
//!
//! | Instrument | Sound | In XM and IT also |
//! |---|---|---|
//! | 1 | A steady tone | |
//! | 2 | A chirp that dies away | |
//! | 3 | A hollow tone, quieter and finetuned | Envelopes that sustain, and a fade |
//! | 4 | A chirp that loops | A ping-pong loop, and a vibrato of its own |
//! | 5 | The steady tone | An envelope that loops. In IT a pitch envelope, and its notes go on |
//! | 6 | The looping chirp | In IT a filter envelope and a sustain loop, and its notes fade |

const ROWS: usize = 16;
const CHANNELS: usize = 4;
const INSTRUMENTS: usize = 6;
const NAMES: [&str; INSTRUMENTS] = ["steady", "chirp", "hollow", "looped", "swelling", "swept"];
const RELEASE: u8 = 255;
const CUT: u8 = 254;
const FADE: u8 = 246;
const SWELL: &[(u8, i8)] = &[(0, 10), (6, 64), (14, 40), (40, 16)];
const SWAY: &[(u8, i8)] = &[(0, -30), (10, 30), (20, 0), (30, -20)];
/// Among the flags of an S3M, XM or IT, this signs it as ModPlug Tracker does.
pub const MODPLUG: u8 = 0x80;
/// Bytes of an instrument's header, with their places in an IT and, if it has them, an XM.
const SETTINGS: [(&str, usize, Option<usize>); 12] = [
    ("nna", 17, None),
    ("dct", 18, None),
    ("dca", 19, None),
    ("fade", 20, Some(240)),
    ("pan", 25, None),
    ("cutoff", 58, None),
    // The envelopes' flags, and then the volume's sustain point, loop's end and last value.
    ("volume", 304, Some(233)),
    ("panning", 386, Some(234)),
    ("pitch", 468, None),
    ("sustain", 308, Some(227)),
    ("loop", 307, Some(229)),
    ("last", 319, Some(143)),
];

#[derive(Clone, Copy, Default)]
struct Cell {
    note: Option<u8>,
    instrument: u8,
    volume: Option<u8>,
    command: Option<(char, u8)>,
}

type Pattern = [[Cell; CHANNELS]; ROWS];

struct Sample {
    frames: Vec<i8>,
    loop_start: Option<usize>,
    volume: u8,
    /// It counts eighths of a semitone.
    finetune: u8,
}

/// `format` is the extension. `flags` are the header's, where it has any.
pub fn module(format: &str, flags: u8, notation: &str) -> Vec<u8> {
    let patterns: Vec<_> = notation.split('/').map(pattern).collect();
    match format {
        "mod" => protracker(&patterns, flags),
        "s3m" => s3m(&patterns, flags),
        "xm" => xm(&patterns, flags, notation),
        _ => it(&patterns, flags, notation),
    }
}

/// An instrument's header, with the settings that the notation gives it.
fn adjusted(mut header: Vec<u8>, instrument: usize, notation: &str) -> Vec<u8> {
    let prefix = format!("i{instrument}.");
    let words = notation.split([' ', ',', '|', '/']);
    for (name, value) in words.filter_map(|word| word.strip_prefix(&prefix)?.split_once('=')) {
        let (_, in_it, in_xm) = SETTINGS.into_iter().find(|it| it.0 == name).unwrap();
        if let Some(at) = if header.starts_with(b"IMPI") { Some(in_it) } else { in_xm } {
            header[at] = u8::from_str_radix(value, 16).unwrap();
        }
    }
    header
}

fn pattern(notation: &str) -> Pattern {
    const SEMITONES: [&str; 12] =
        ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];
    let mut pattern = Pattern::default();
    for (row, cells) in notation.split(',').enumerate() {
        for (channel, words) in cells.split('|').enumerate() {
            let cell = &mut pattern[row][channel];
            for word in words.split_whitespace().filter(|word| !word.contains('.')) {
                let number = |from| u8::from_str_radix(&word[from..], 16).unwrap();
                match (word, SEMITONES.iter().position(|name| word.starts_with(name))) {
                    (_, Some(semitone)) => cell.note = Some(12 * number(2) + semitone as u8),
                    ("===", _) => cell.note = Some(RELEASE),
                    ("^^^", _) => cell.note = Some(CUT),
                    ("~~~", _) => cell.note = Some(FADE),
                    _ if word.starts_with('i') => cell.instrument = number(1),
                    _ if word.starts_with('v') => cell.volume = Some(number(1)),
                    _ => cell.command = Some((word.chars().next().unwrap(), number(1))),
                }
            }
        }
    }
    pattern
}

fn sample(instrument: usize) -> Sample {
    let sine = |turns: f64| libm::sin(turns * std::f64::consts::TAU);
    let tone = |harmonics: [f64; 3]| {
        let value =
            |at: i32| harmonics.iter().map(|n| 38.0 * sine(n * f64::from(at) / 32.0)).sum::<f64>();
        (0..64).map(|at| value(at) as i8).collect()
    };
    let chirp = |frames: i32, decay: f64| {
        let value = |at: f64| (110.0 - decay * at) * sine(at * 0.03 + at * at * 1e-5);
        (0..frames).map(|at| value(at.into()) as i8).collect()
    };
    let (frames, loop_start, volume, finetune) = match instrument {
        1 | 5 => (tone([1.0, 2.0, 5.0]), Some(0), 48, 0),
        2 => (chirp(5000, 0.022), None, 64, 0),
        3 => (tone([1.0, 3.0, 6.0]), Some(32), 36, 3),
        _ => (chirp(3000, 0.0), Some(1500), 40, 0),
    };
    Sample { frames, loop_start, volume, finetune }
}

impl Sample {
    fn hertz(&self) -> usize {
        8363 + 60 * usize::from(self.finetune)
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        self.frames.iter().map(|frame| frame.cast_unsigned())
    }
}

/// A header of so many bytes, with these at their places.
fn header(size: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    for (at, field) in fields {
        bytes[*at..][..field.len()].copy_from_slice(field);
    }
    bytes
}

fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
}

fn numbered(cell: &Cell) -> [u8; 2] {
    cell.command.map_or([0; 2], |(name, value)| [name.to_digit(36).unwrap() as u8, value])
}

fn lettered(cell: &Cell) -> [u8; 2] {
    cell.command.map_or([0; 2], |(name, value)| [name as u8 - b'@', value])
}

/// For the formats whose patterns have 64 rows.
fn ended_by(command: char, mut pattern: Pattern) -> Pattern {
    pattern[ROWS - 1][CHANNELS - 1].command = Some((command, 0));
    pattern
}

/// With flags of 0 it is ProTracker's own, and otherwise a PC tracker's.
fn protracker(patterns: &[Pattern], flags: u8) -> Vec<u8> {
    const PERIODS: [u16; 12] = [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453];
    let (orders, mark): (Vec<u8>, _) = ((0..).take(patterns.len()).collect(), [b"M.K.", b"4CHN"]);
    let fields: [(usize, &[u8]); 3] =
        [(950, &[orders.len() as u8, 127]), (952, &orders), (1080, mark[usize::from(flags)])];
    let mut file = header(1084, &fields);
    let samples: Vec<_> = (1..=INSTRUMENTS).map(sample).collect();
    for (index, sample) in samples.iter().enumerate() {
        let length = sample.frames.len();
        let (start, looped) = sample.loop_start.map_or((0, 2), |start| (start, length - start));
        let [length, start, looped] =
            [length, start, looped].map(|it| (it as u16 / 2).to_be_bytes());
        let fields = [length, [sample.finetune, sample.volume], start, looped];
        file[20 + 30 * index..][..NAMES[index].len()].copy_from_slice(NAMES[index].as_bytes());
        file[42 + 30 * index..][..8].copy_from_slice(fields.as_flattened());
    }
    for &pattern in patterns {
        for cell in ended_by('D', pattern).as_flattened() {
            let period = |note: u8| (2 * PERIODS[usize::from(note % 12)]) >> (note / 12 - 3);
            let [command, value] = numbered(cell);
            file.extend(cell.note.map_or(0, period).to_be_bytes());
            file.extend([cell.instrument << 4 | command, value]);
        }
        file.extend([0; (64 - ROWS) * CHANNELS * 4]);
    }
    file.extend(samples.iter().flat_map(Sample::bytes));
    file
}

/// Adds a part at a multiple of sixteen bytes, and says where.
fn append(file: &mut Vec<u8>, part: impl IntoIterator<Item = u8>) -> usize {
    let at = file.len().next_multiple_of(16);
    file.resize(at, 0);
    file.extend(part);
    at
}

fn s3m(patterns: &[Pattern], flags: u8) -> Vec<u8> {
    let (ultra_clicks, flags) = (if flags & MODPLUG == 0 { 16 } else { 0 }, flags & !MODPLUG);
    let orders: Vec<u8> = (0..).take(patterns.len()).chain([255; 16]).take(16).collect();
    let counts = words(&[orders.len(), INSTRUMENTS, patterns.len(), flags.into(), 0x1320, 2]);
    let fields: [(usize, &[u8]); 7] = [
        (28, &[26, 16]),
        (32, &counts),
        (44, b"SCRM\x40\x06\x7D\xB0"),
        (52, &[ultra_clicks]),
        (64, &[255; 32]),
        (64, &[0, 8, 1, 9]),
        (96, &orders),
    ];
    let (mut file, mut pointers) = (header(160, &fields), Vec::new());
    let samples: Vec<_> = (1..=INSTRUMENTS).map(sample).collect();
    for (sample, name) in samples.iter().zip(NAMES) {
        let length = sample.frames.len();
        let fields: [(usize, &[u8]); 7] = [
            (0, &[1]),
            (16, &longs(&[length, sample.loop_start.unwrap_or(0), length])),
            (28, &[sample.volume, 0, 0, sample.loop_start.is_some().into()]),
            (32, &longs(&[sample.hertz()])),
            (40, &[1]),
            (48, name.as_bytes()),
            (76, b"SCRS"),
        ];
        pointers.push(append(&mut file, header(80, &fields)) / 16);
    }
    for &pattern in patterns {
        let mut packed = Vec::new();
        for row in ended_by('C', pattern) {
            for (cell, channel) in row.iter().zip(0..) {
                let note =
                    |note: u8| if note == CUT { CUT } else { (note / 12 - 1) * 16 + note % 12 };
                let lead = channel | 0xA0 | cell.volume.map_or(0, |_| 0x40);
                packed.extend([lead, cell.note.map_or(255, note), cell.instrument]);
                packed.extend(cell.volume.into_iter().chain(lettered(cell)));
            }
            packed.push(0);
        }
        packed.extend([0; 64 - ROWS]);
        pointers.push(append(&mut file, [words(&[packed.len() + 2]), packed].concat()) / 16);
    }
    for (sample, pointer) in samples.iter().zip(&pointers) {
        let at = append(&mut file, sample.bytes().map(|byte| byte ^ 0x80));
        file[16 * pointer + 14..][..2].copy_from_slice(&words(&[at / 16]));
    }
    file[96 + orders.len()..][..2 * pointers.len()].copy_from_slice(&words(&pointers));
    file
}

fn xm(patterns: &[Pattern], flags: u8, notation: &str) -> Vec<u8> {
    let tracker =
        if flags & MODPLUG == 0 { b"FastTracker v2.00   " } else { b"FastTracker v 2.00  " };
    let flags = flags & !MODPLUG;
    let (count, orders) = (patterns.len(), (0..).take(patterns.len()).collect::<Vec<u8>>());
    let fields: [(usize, &[u8]); 6] = [
        (0, b"Extended Module: "),
        (37, &[26]),
        (38, tracker),
        (58, &[4, 1]),
        (60, &words(&[276, 0, count, 0, CHANNELS, count, INSTRUMENTS, flags.into(), 6, 125])),
        (80, &orders),
    ];
    let mut file = header(336, &fields);
    file[17..37].fill(b' ');
    for pattern in patterns {
        file.extend(header(9, &[(0, &[9]), (5, &words(&[ROWS, ROWS * CHANNELS * 5]))]));
        for cell in pattern.as_flattened() {
            let note = cell.note.map_or(0, |note| if note == RELEASE { 97 } else { note - 11 });
            file.extend([note, cell.instrument, cell.volume.unwrap_or(0)]);
            file.extend(numbered(cell));
        }
    }
    let points = |points: &[(u8, i8)], middle: i8| -> Vec<u8> {
        points.iter().flat_map(|&(tick, value)| [tick, 0, (value + middle) as u8, 0]).collect()
    };
    for instrument in 1..=INSTRUMENTS {
        // The envelopes' flags, the vibrato and the fade.
        let settings: &[u8] = match instrument {
            3 => &[3, 3, 0, 0, 0, 0, 0, 3],
            4 => &[0, 0, 0, 20, 15, 20],
            5 => &[5, 0, 0, 0, 0, 0, 0, 2],
            _ => &[],
        };
        let fields: [(usize, &[u8]); 7] = [
            (0, &longs(&[263])),
            (4, NAMES[instrument - 1].as_bytes()),
            (27, &[1, 0, 40]),
            (129, &points(SWELL, 0)),
            (177, &points(SWAY, 32)),
            (225, &[4, 4, 2, 0, 2, 2, 0, 2]),
            (233, settings),
        ];
        file.extend(adjusted(header(263, &fields), instrument, notation));
        let sample = sample(instrument);
        let length = sample.frames.len();
        let (start, looped) = sample.loop_start.map_or((0, 0), |start| (start, length - start));
        let kind = if instrument == 4 { 2 } else { u8::from(looped > 0) };
        let settings = [sample.volume, sample.finetune * 16, kind, 128];
        file.extend(header(
            40,
            &[(0, &longs(&[length, start, looped])), (12, &settings), (18, &[b' '; 22])],
        ));
        let before = [0].into_iter().chain(sample.bytes());
        file.extend(sample.bytes().zip(before).map(|(value, last)| value.wrapping_sub(last)));
    }
    file
}

fn it(patterns: &[Pattern], flags: u8, notation: &str) -> Vec<u8> {
    let (needs, flags) = (if flags & MODPLUG == 0 { 0x214 } else { 0x202 }, flags & !MODPLUG);
    let orders: Vec<u8> = (0..).take(patterns.len()).chain([255]).collect();
    let counts =
        [orders.len(), INSTRUMENTS, INSTRUMENTS, patterns.len(), 0x214, needs, flags.into()];
    let fields: [(usize, &[u8]); 7] = [
        (0, b"IMPM"),
        (30, &[4, 16]),
        (32, &words(&counts)),
        (48, &[128, 48, 6, 125, 128]),
        (64, &[32; 64]),
        (128, &[64; 64]),
        (192, &orders),
    ];
    let mut file = header(320, &fields);
    let mut pointers: Vec<_> = (1..=INSTRUMENTS)
        .map(|n| append(&mut file, adjusted(it_instrument(n), n, notation)))
        .collect();
    for instrument in 1..=INSTRUMENTS {
        let sample = sample(instrument);
        let (length, start) = (sample.frames.len(), sample.loop_start.unwrap_or(0));
        let (kind, vibrato) = match instrument {
            2 => (0x01, [0; 3]),
            4 => (0x51, [20, 30, 200]),
            6 => (0x31, [0; 3]),
            _ => (0x11, [0; 3]),
        };
        let fields: [(usize, &[u8]); 6] = [
            (0, b"IMPS"),
            (17, &[64, kind, sample.volume]),
            (20, NAMES[instrument - 1].as_bytes()),
            (46, &[1]),
            (48, &longs(&[length, start, length, sample.hertz(), 300, 900, 0])),
            (76, &vibrato),
        ];
        pointers.push(append(&mut file, header(80, &fields)));
    }
    for pattern in patterns {
        let mut packed = Vec::new();
        for row in pattern {
            for (cell, channel) in row.iter().zip(0x81..) {
                let instrument = Some(cell.instrument).filter(|&it| it > 0);
                let columns = [cell.note, instrument, cell.volume];
                let mask = columns.iter().zip([1, 2, 4]).filter_map(|(it, bit)| it.and(Some(bit)));
                packed.extend([channel, 8 + mask.sum::<u8>()]);
                packed.extend(columns.into_iter().flatten().chain(lettered(cell)));
            }
            packed.push(0);
        }
        pointers.push(append(&mut file, [words(&[packed.len(), ROWS, 0, 0]), packed].concat()));
    }
    for instrument in 1..=INSTRUMENTS {
        let at = append(&mut file, sample(instrument).bytes());
        file[pointers[INSTRUMENTS + instrument - 1] + 72..][..4].copy_from_slice(&longs(&[at]));
    }
    file[192 + orders.len()..][..4 * pointers.len()].copy_from_slice(&longs(&pointers));
    file
}

fn it_instrument(instrument: usize) -> Vec<u8> {
    let envelope = |flags: u8, points: &[(u8, i8)]| -> Vec<u8> {
        let points = points.iter().flat_map(|&(tick, value)| [value.cast_unsigned(), tick, 0]);
        [flags, 4, 0, 2, 2, 2].into_iter().chain(points).collect()
    };
    // New note action, duplicate check type and action, fade-out, and pitch-pan separation.
    let (settings, envelopes, filter) = match instrument {
        3 => ([0, 0, 0, 24, 0, 0], [5, 5, 0], [0, 0]),
        5 => ([1, 1, 2, 40, 0, 8], [3, 0, 1], [0, 0]),
        6 => ([3, 0, 0, 30, 0, 0], [0, 0, 0x83], [0xD0, 0xC0]),
        _ => ([0; 6], [0; 3], [0, 0]),
    };
    let keys: Vec<u8> = (0..120).flat_map(|note| [note, instrument as u8]).collect();
    let fields: [(usize, &[u8]); 9] = [
        (0, b"IMPI"),
        (17, &settings),
        (23, &[60, 128, 160]),
        (32, NAMES[instrument - 1].as_bytes()),
        (58, &filter),
        (64, &keys),
        (304, &envelope(envelopes[0], SWELL)),
        (386, &envelope(envelopes[1], SWAY)),
        (468, &envelope(envelopes[2], SWAY)),
    ];
    header(554, &fields)
}
