//! Pitch as trackers keep it: a period, which falls as the pitch rises, and which slides add to.

use crate::module::song::{DEFAULT_HERTZ, MIDDLE_C, ModuleFormat, Sample, Song};

/// ProTracker's three octaves, which are a little off equal temperament. The PC's trackers count in
/// quarters of these.
const PERIODS: [[u16; 12]; 3] = [
    [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453],
    [428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226],
    [214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113],
];
/// The lowest of them again, from the B below it, with eight finetunes to a semitone.
const FINE_PERIODS: [u16; 104] = [
    907, 900, 894, 887, 881, 875, 868, 862, 856, 850, 844, 838, 832, 826, 820, 814, 808, 802, 796,
    791, 785, 779, 774, 768, 762, 757, 752, 746, 741, 736, 730, 725, 720, 715, 709, 704, 699, 694,
    689, 684, 678, 675, 670, 665, 660, 655, 651, 646, 640, 636, 632, 628, 623, 619, 614, 610, 604,
    601, 597, 592, 588, 584, 580, 575, 570, 567, 563, 559, 555, 551, 547, 543, 538, 535, 532, 528,
    524, 520, 516, 513, 508, 505, 502, 498, 494, 491, 487, 484, 480, 477, 474, 470, 467, 463, 460,
    457, 453, 450, 447, 443, 440, 437, 434, 431,
];
const MIDDLE_C_PERIOD: f64 = 1712.0;
/// The periods of the Amiga's three octaves, in quarters.
const AMIGA_RANGE: (f64, f64) = (452.0, 3424.0);
/// A linear period has this many steps in an octave, and this one plays at the usual rate.
const OCTAVE: f64 = 768.0;
const LINEAR_MIDDLE_C: f64 = 6.0 * OCTAVE;

/// Whether a period counts steps of pitch. ModPlug's linear slides multiply a true period instead.
fn is_logarithmic(song: &Song) -> bool {
    song.rules.linear_slides && (song.format == ModuleFormat::Xm || song.rules.exact_pitch)
}

/// `finetune` is in 128ths of a semitone.
pub fn period(song: &Song, sample: &Sample, note: u8, finetune: i32) -> f64 {
    let semitones = i32::from(note) + sample.transpose - i32::from(MIDDLE_C);
    // FastTracker 2 has only sixteen finetunes to a semitone.
    let finetune = finetune & if song.rules.modplug { !1 } else { !7 };
    let fine_octaves = f64::from(finetune) / 128.0 / 12.0;
    let octaves = f64::from(semitones) / 12.0 + fine_octaves;
    // Voices in unison beat as they should only if their pitch is rounded as the tracker rounds it.
    let whole_hertz = || (sample.hertz * libm::exp2(octaves)).floor().max(1.0);
    if is_logarithmic(song) {
        let is_it = song.format == ModuleFormat::It;
        let octaves = if is_it { libm::log2(whole_hertz() / DEFAULT_HERTZ) } else { octaves };
        return LINEAR_MIDDLE_C - OCTAVE * octaves;
    }
    let (octave, semitone) = (semitones.div_euclid(12), semitones.rem_euclid(12) as usize);
    let listed = |row: i32| {
        f64::from(PERIODS[row as usize][semitone]) * libm::exp2(f64::from(1 + row - octave))
    };
    let finetuned = |eighths: i32| {
        let listed = FINE_PERIODS[(8 + 8 * semitone as i32 + eighths).clamp(0, 103) as usize];
        f64::from(listed) * libm::exp2(f64::from(1 - octave))
    };
    match song.format {
        ModuleFormat::Mod if finetune == 0 => listed((octave + 1).clamp(0, 2)),
        ModuleFormat::Mod => finetuned(finetune / 16).floor(),
        ModuleFormat::Xm => {
            let [near, far] =
                [0, if finetune < 0 { -1 } else { 1 }].map(|it| finetuned(finetune / 16 + it));
            (near + (far - near) * f64::from(finetune.abs() % 16) / 16.0).floor()
        }
        ModuleFormat::S3m | ModuleFormat::It if !song.rules.exact_pitch => {
            // Scream Tracker's B is a shade flatter.
            let listed = listed(0) * if semitone == 11 { 907.0 / 906.0 } else { 1.0 };
            let hertz = if song.rules.linear_slides { DEFAULT_HERTZ } else { sample.hertz };
            (listed * libm::exp2(-fine_octaves) * DEFAULT_HERTZ / hertz + 1e-6).floor()
        }
        _ => MIDDLE_C_PERIOD * DEFAULT_HERTZ / whole_hertz(),
    }
}

/// The rate at which the sample is played.
pub fn hertz(song: &Song, sample: &Sample, period: f64) -> f64 {
    let is_relative =
        song.format == ModuleFormat::Mod || (song.rules.linear_slides && !is_logarithmic(song));
    let middle_c = if is_relative { sample.hertz } else { DEFAULT_HERTZ };
    if is_logarithmic(song) {
        let period = if song.is_fasttracker() { wrapped(period) } else { period };
        middle_c * libm::exp2((LINEAR_MIDDLE_C - period) / OCTAVE)
    } else {
        middle_c * MIDDLE_C_PERIOD / period.max(1.0)
    }
}

/// FastTracker 2 counts octaves in five bits, so a slide far below the lowest comes in at the top.
fn wrapped(period: f64) -> f64 {
    const LOWEST: u32 = 13 * OCTAVE as u32 - 1;
    let octaves_up = LOWEST.wrapping_sub(period as u32) / OCTAVE as u32;
    let octave = 14_u32.wrapping_sub(octaves_up) % 32;
    (f64::from(octave) - 2.0) * OCTAVE + period % OCTAVE
}

/// The nearest period that the song's tracker can play.
pub fn limited(song: &Song, period: f64) -> f64 {
    let (least, most) = match song.format {
        _ if song.rules.amiga_limits => AMIGA_RANGE,
        ModuleFormat::Mod => (56.0, 13_696.0),
        ModuleFormat::S3m if song.rules.exact_pitch => (1.0, 32_767.0),
        ModuleFormat::S3m => (64.0, 32_767.0),
        ModuleFormat::Xm => (1.0, 65_535.0),
        ModuleFormat::It if is_logarithmic(song) => (-4.0 * OCTAVE, 20.0 * OCTAVE),
        ModuleFormat::It => (1.0, 1e6),
    };
    period.clamp(least, most)
}

/// The period after a slide or a vibrato has raised the pitch by some steps.
pub fn slid(song: &Song, period: f64, steps: f64) -> f64 {
    // Impulse Tracker's table for all but the smallest has only every fourth step.
    let is_tabled = song.format == ModuleFormat::It && song.rules.linear_slides;
    let steps = if is_tabled && steps.abs() >= 16.0 { steps - steps % 4.0 } else { steps.trunc() };
    if is_logarithmic(song) || !song.rules.linear_slides || steps == 0.0 {
        return period - steps;
    }
    let slid = (period * libm::exp2(-steps / OCTAVE)).round();
    if slid == period { period - steps.signum() } else { slid }
}

pub fn transposed(song: &Song, period: f64, semitones: f64) -> f64 {
    if semitones == 0.0 {
        period
    } else if is_logarithmic(song) {
        period - semitones * OCTAVE / 12.0
    } else {
        period * libm::exp2(-semitones / 12.0)
    }
}

/// The lowest note that is no lower than a period. FastTracker 2 takes the nearest.
pub fn note_at(song: &Song, sample: &Sample, finetune: i32, wanted: f64) -> u8 {
    let notes: [u8; 128] = std::array::from_fn(|note| note as u8);
    let finetune = if song.is_fasttracker() { finetune + 64 } else { finetune };
    notes.partition_point(|&note| period(song, sample, note, finetune) > wanted + 1e-3) as u8
}
