//! Compares a module's sound with libopenmpt's, by length and by spectrum over time.

use std::f32::consts::TAU;
use std::fmt;
use std::path::Path;
use std::process::Command;

use crate::support::Sandbox;

const RATE: usize = 44_100;
const WINDOW: usize = 1024;
/// The bins up to 5.5 kHz. Above that, players differ mostly in how they interpolate.
const BINS: usize = 128;
/// How many windows are judged together: a quarter of a second.
const STRETCH: usize = 20;

pub type Sound = Vec<[f32; 2]>;

fn decoded(bytes: &[u8]) -> Sound {
    let value = |low, high| f32::from(i16::from_le_bytes([low, high]));
    bytes.chunks_exact(4).map(|it| [value(it[0], it[1]), value(it[2], it[3])]).collect()
}

pub fn ours(sandbox: &Sandbox, arguments: &str) -> Sound {
    sandbox.run(&format!("{arguments} -o out.wav"), 0);
    decoded(&sandbox.sound("out.wav"))
}

pub fn libopenmpts(file: &Path) -> Sound {
    const HOW: &str = "--quiet --batch --stdout --subsong 0 --samplerate 44100 --no-float \
        --dither 0 --filter 4 --ctl render.resampler.emulate_amiga=0";
    let run = Command::new("openmpt123").args(HOW.split_whitespace()).arg(file).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let mut sound = decoded(&run.stdout);
    // It plays on for a tenth of a second after the song's end.
    sound.truncate(sound.len() - RATE / 10);
    sound
}

/// Each is 0 for the same sound. The spectra's are 1 for two that have nothing in common.
pub struct Difference {
    /// As a share of the length.
    pub length: f32,
    pub spectrum: f32,
    /// Of the stretch that differs most, and the second at which that begins.
    pub worst: f32,
    pub worst_at: f32,
}

impl Difference {
    /// libopenmpt rounds each tick down to whole samples, so windows are placed by their share of
    /// each sound's length.
    pub fn between(a: &Sound, b: &Sound) -> Self {
        let count = a.len().min(b.len()) / (WINDOW / 2);
        let (mut errors, mut powers) = (vec![0.0; count], vec![0.0; count]);
        let hann: Vec<_> =
            (0..WINDOW).map(|at| 1.0 - libm::cosf(TAU * at as f32 / WINDOW as f32)).collect();
        let turns: Vec<_> =
            (0..WINDOW).map(|at| libm::sincosf(TAU * at as f32 / WINDOW as f32)).collect();
        for (window, side) in (0..count).flat_map(|window| [(window, 0), (window, 1)]) {
            let [a, b] = [a, b].map(|sound| {
                let samples = &sound[(sound.len() - WINDOW) * window / count..];
                fourier(hann.iter().zip(samples).map(|(weight, it)| weight * it[side]), &turns)
            });
            for (a, b) in a.iter().zip(b) {
                errors[window] += (a - b) * (a - b);
                powers[window] += a * a + b * b;
            }
        }
        let sum = |values: &[f32]| values.iter().sum::<f32>();
        // A stretch that is 20 dB quieter than the average hardly counts.
        let floor = 1.0 + sum(&powers) / count as f32 * STRETCH as f32 / 100.0;
        let share = |(errors, powers)| (sum(errors) / (sum(powers) + floor)).sqrt();
        let stretches = errors.chunks(STRETCH).zip(powers.chunks(STRETCH)).map(share).enumerate();
        let (index, worst) = stretches.max_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap();
        Self {
            length: a.len().abs_diff(b.len()) as f32 / b.len() as f32,
            spectrum: share((&errors, &powers)),
            worst,
            worst_at: (index * STRETCH * WINDOW / 2) as f32 / RATE as f32,
        }
    }

    pub fn is_within(&self, spectrum: f32, worst: f32) -> bool {
        self.length < 0.003 && self.spectrum < spectrum && self.worst < worst
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { length, spectrum, worst, worst_at } = self;
        write!(
            formatter,
            "length {length:.4}, spectrum {spectrum:.3}, {worst:.3} at {worst_at:.1} s"
        )
    }
}

/// The magnitudes of the lowest bins. `turns` has the sines and cosines of one cycle.
fn fourier(samples: impl Iterator<Item = f32>, turns: &[(f32, f32)]) -> [f32; BINS] {
    let mut bins = [[0.0; 2]; WINDOW];
    for (at, sample) in samples.enumerate() {
        bins[at.reverse_bits() >> (usize::BITS - WINDOW.ilog2())][0] = sample;
    }
    for half in (0..WINDOW.ilog2()).map(|stage| 1 << stage) {
        for block in bins.chunks_mut(2 * half) {
            let (evens, odds) = block.split_at_mut(half);
            let turns = turns.iter().step_by(WINDOW / 2 / half);
            for ((even, odd), (sin, cos)) in evens.iter_mut().zip(odds).zip(turns) {
                let turned = [odd[0] * cos - odd[1] * sin, odd[0] * sin + odd[1] * cos];
                *odd = [even[0] - turned[0], even[1] - turned[1]];
                *even = [even[0] + turned[0], even[1] + turned[1]];
            }
        }
    }
    std::array::from_fn(|bin| libm::hypotf(bins[bin][0], bins[bin][1]))
}
