//! Pitch as trackers keep it: a period, which falls as the pitch rises, and which slides add to.

use crate::module::song::{MIDDLE_C, ModuleFormat, Song, USUAL_HERTZ, Waveform};

/// ProTracker's three octaves, which are a little off equal temperament. The PC's trackers count in
/// quarters of these.
const PERIODS: [[u16; 12]; 3] = [
    [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453],
    [428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226],
    [214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113],
];
const MIDDLE_C_PERIOD: f64 = 1712.0;
/// The periods of the Amiga's three octaves, in quarters.
const AMIGA_RANGE: (f64, f64) = (452.0, 3424.0);
/// A linear period has this many steps in an octave, and this one plays at the usual rate.
const OCTAVE: f64 = 768.0;
const LINEAR_MIDDLE_C: f64 = 6.0 * OCTAVE;

/// `finetune` is in 128ths of a semitone.
pub fn period(song: &Song, sample: &Waveform, note: u8, finetune: i32) -> f64 {
    let semitones = i32::from(note) + sample.transpose - i32::from(MIDDLE_C);
    // FastTracker 2 has only sixteen finetunes to a semitone.
    let fine_octaves = f64::from(finetune & !7) / 128.0 / 12.0;
    let octaves = f64::from(semitones) / 12.0 + fine_octaves;
    if song.rules.linear_slides {
        return LINEAR_MIDDLE_C - OCTAVE * (octaves + libm::log2(sample.hertz / USUAL_HERTZ));
    }
    let (octave, semitone) = (semitones.div_euclid(12), semitones.rem_euclid(12) as usize);
    let listed = |row: i32| {
        f64::from(PERIODS[row as usize][semitone]) * libm::exp2(f64::from(1 + row - octave))
    };
    let tempered = MIDDLE_C_PERIOD * libm::exp2(-octaves);
    match song.format {
        ModuleFormat::Mod if finetune == 0 => listed((octave + 1).clamp(0, 2)),
        ModuleFormat::Mod => {
            // Its tables for the other finetunes are tempered, in the lowest octave's whole periods.
            let unit = libm::exp2(f64::from(1 - octave));
            ((tempered / unit).round() * unit).floor()
        }
        ModuleFormat::S3m if !song.rules.exact_pitch => {
            // Scream Tracker's B is a shade flatter.
            let listed = listed(0) * if semitone == 11 { 907.0 / 906.0 } else { 1.0 };
            (listed * libm::exp2(-fine_octaves) * USUAL_HERTZ / sample.hertz + 1e-6).floor()
        }
        _ => tempered * USUAL_HERTZ / sample.hertz,
    }
}

/// The rate at which the sample is played.
pub fn hertz(song: &Song, sample: &Waveform, period: f64) -> f64 {
    let middle_c = if song.format == ModuleFormat::Mod { sample.hertz } else { USUAL_HERTZ };
    if song.rules.linear_slides {
        middle_c * libm::exp2((LINEAR_MIDDLE_C - period) / OCTAVE)
    } else {
        middle_c * MIDDLE_C_PERIOD / period.max(1.0)
    }
}

/// The nearest period that the song's tracker can play.
pub fn limited(song: &Song, period: f64) -> f64 {
    let (least, most) = match song.format {
        _ if song.rules.amiga_limits => AMIGA_RANGE,
        ModuleFormat::Mod => (56.0, 13_696.0),
        ModuleFormat::S3m => (64.0, 32_767.0),
        ModuleFormat::Xm => (1.0, 31_999.0),
        ModuleFormat::It if song.rules.linear_slides => (-4.0 * OCTAVE, 20.0 * OCTAVE),
        ModuleFormat::It => (1.0, 1e6),
    };
    period.clamp(least, most)
}

/// Whether FastTracker 2's arithmetic goes wrong at a period.
pub fn overflows(song: &Song, period: f64) -> bool {
    const LOWEST_LINEAR: f64 = 12.0 * OCTAVE;
    let is_outside = if song.rules.linear_slides {
        period > LOWEST_LINEAR
    } else {
        period != limited(song, period)
    };
    song.format == ModuleFormat::Xm && is_outside
}

pub fn transposed(song: &Song, period: f64, semitones: f64) -> f64 {
    if semitones == 0.0 {
        period
    } else if song.rules.linear_slides {
        period - semitones * OCTAVE / 12.0
    } else {
        period * libm::exp2(-semitones / 12.0)
    }
}

/// How many semitones `period` is above `other`.
pub fn interval(song: &Song, period: f64, other: f64) -> f64 {
    if song.rules.linear_slides {
        (other - period) * 12.0 / OCTAVE
    } else {
        12.0 * libm::log2(other.max(1.0) / period.max(1.0))
    }
}
