use std::f64::consts::TAU;

use mode13h_formats::File;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::steady_beat::SteadyBeat;
use mode13h_testing::tunes;

use crate::Tune;

fn found(rate: u32, seconds: u32, mut sound: impl FnMut(f64) -> f64) -> Option<SteadyBeat> {
    let sample = |at| (sound(f64::from(at) / f64::from(rate)) * 30_000.0) as i16;
    let bytes = tunes::recording(rate, (0..seconds * rate).map(sample));
    Tune::read(&File::from_bytes("a.wav", bytes)).unwrap().found_beat()
}

/// A bass drum on each beat, and a hi-hat between them.
fn drums(bpm: f64, first_beat: f64) -> impl FnMut(f64) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    move |time| {
        let beats = (time - first_beat) * bpm / 60.0;
        let [kick, hat] = [beats, beats + 0.5].map(|beats| beats.fract() * 60.0 / bpm);
        let thump = libm::sin(TAU * 60.0 * kick) * (1.0 - kick * 8.0).max(0.0);
        let hiss = random.random_range(-1.0..1.0) * (1.0 - hat * 25.0).max(0.0);
        if beats < 0.0 { 0.0 } else { 0.7 * thump + 0.2 * hiss }
    }
}

#[test]
fn the_beat_lands_on_the_drums_at_the_end_as_at_the_start() {
    let cases = [(44_100, 8, 128.0, 0.0), (48_000, 30, 97.3, 1.9), (8000, 400, 141.37, 0.62)];
    for (rate, seconds, bpm, first_beat) in cases {
        let beat = found(rate, seconds, drums(bpm, first_beat)).unwrap();
        let last = (f64::from(seconds) * bpm / 60.0).floor();
        for count in [0.0, last] {
            let error = beat.time_of(count, None).seconds() - (first_beat + count * 60.0 / bpm);
            assert!(error.abs() < 0.02, "{beat:?} is {error} s out at beat {count} of {bpm}");
        }
    }
}

#[test]
fn silence_tones_noise_and_random_knocks_have_no_beat() {
    assert_eq!(found(8000, 10, |_| 0.0), None);
    assert_eq!(found(1, 3, |_| 0.5), None);
    for hertz in [55.0, 100.0, 440.0, 1000.0] {
        assert_eq!(found(44_100, 10, |time| 0.5 * libm::sin(TAU * hertz * time)), None, "{hertz}");
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for seconds in [1, 3, 10, 40] {
        assert_eq!(found(8000, seconds, |_| random.random_range(-0.5..0.5)), None);
        let mut ring = 0.0;
        let knocks = |time: f64| {
            ring = if random.random_ratio(3, 8000) { 1.0 } else { f64::max(ring - 0.002, 0.0) };
            ring * libm::sin(TAU * 300.0 * time)
        };
        assert_eq!(found(8000, seconds, knocks), None, "{seconds} s");
    }
}
