use std::f64::consts::TAU;

use mode13h_core::math::Time;
use mode13h_formats::{File, TuneFormat};

use super::Recording;
use mode13h_testing::tunes;

use crate::{RATE, SILENCE, Sample};

const AMPLITUDE: f64 = 30_000.0;

fn read(bytes: Vec<u8>) -> anyhow::Result<Recording> {
    Recording::read(&File::from_bytes("a.wav", bytes), TuneFormat::Wav)
}

fn played(recording: &Recording, from: u64, count: usize) -> Vec<Sample> {
    let mut samples = vec![SILENCE; count];
    recording.play(RATE, Time::from_samples(from, RATE)).fill(&mut samples);
    samples
}

fn tone(hertz: f64, rate: u32, at: u32) -> f64 {
    AMPLITUDE * libm::sin(TAU * hertz * f64::from(at) / f64::from(rate))
}

fn recorded_tone(hertz: f64, rate: u32) -> Recording {
    read(tunes::recording(rate, (0..rate).map(|at| tone(hertz, rate, at).round() as i16))).unwrap()
}

/// How far below a tone all else lies, in decibels, if that tone were taken away `times` over.
fn rest_after(samples: &[Sample], from: u32, hertz: f64, times: f64) -> f64 {
    let rest = |(sample, at): (&Sample, u32)| f64::from(sample[0]) - times * tone(hertz, RATE, at);
    let energy: f64 = samples.iter().zip(from..).map(rest).map(|rest| rest * rest).sum();
    -10.0 * libm::log10(energy / samples.len() as f64 / (AMPLITUDE * AMPLITUDE / 2.0))
}

#[test]
fn resampling_keeps_tones_and_leaves_false_ones_60_decibels_down() {
    for rate in [8000, 11_025, 22_050, 32_000, 44_056, 48_000, 50_001, 96_000, 192_000] {
        let highest = f64::from(rate.min(RATE)) / 2.0;
        for hertz in [0.01, 0.3, 0.6, 0.85].map(|share| share * highest) {
            let samples = played(&recorded_tone(hertz, rate), 4000, 8000);
            let down = rest_after(&samples, 4000, hertz, 1.0);
            assert!(down >= 60.0, "{hertz} Hz at {rate}: {down} dB");
        }
        // A tone too high to be kept must vanish, and not fold down.
        for hertz in [22_100.0, 23_500.0, 40_000.0].into_iter().filter(|it| it * 2.0 < rate.into())
        {
            let down = rest_after(&played(&recorded_tone(hertz, rate), 4000, 8000), 0, hertz, 0.0);
            assert!(down >= 60.0, "{hertz} Hz at {rate}: {down} dB");
        }
    }
}

#[test]
fn a_stretch_is_the_same_wherever_playing_began() {
    for rate in [8000, 44_100, 48_000, 50_001] {
        let recording = recorded_tone(997.0, rate);
        let whole = played(&recording, 0, 46_000);
        for from in [1, 37, 20_011, 44_000, 45_000] {
            assert!(played(&recording, from as u64, 900) == whole[from..][..900], "{rate}, {from}");
        }
    }
}

#[test]
fn a_wav_plays_whatever_its_header_says_of_sizes() {
    const RIFF_SIZE: usize = 4;
    const DATA_SIZE: usize = 40;
    const BITS: usize = 34;
    let whole = tunes::recording(RATE, (0..5000).map(|at| at * 4));
    let right = played(&read(whole.clone()).unwrap(), 0, 5000);
    assert_eq!(right[4999], [19_996; 2]);
    let changes: [(usize, &[u8]); 6] = [
        (RIFF_SIZE, &[0; 4]),
        (RIFF_SIZE, &[0xFF; 4]),
        (DATA_SIZE, &[0; 4]),
        (DATA_SIZE, &[0xFF; 4]),
        (DATA_SIZE, &[0, 0, 1, 0]),
        (BITS, &[14]),
    ];
    for (at, change) in changes {
        let mut bytes = whole.clone();
        bytes[at..][..change.len()].copy_from_slice(change);
        assert!(played(&read(bytes).unwrap(), 0, 5000) == right, "{change:?} at {at}");
    }
}

#[test]
fn a_wav_may_have_its_high_bytes_first() {
    let little = tunes::recording(RATE, (0..5000).map(|at| at * 4));
    let mut big = little.clone();
    big[3] = b'X';
    [4, 16, 24, 28, 40].into_iter().for_each(|at| big[at..at + 4].reverse());
    let pairs = [20, 22, 32, 34].into_iter().chain((44..little.len()).step_by(2));
    pairs.for_each(|at| big.swap(at, at + 1));
    let [little, big] = [little, big].map(|bytes| played(&read(bytes).unwrap(), 0, 5000));
    assert!(little == big);
}
