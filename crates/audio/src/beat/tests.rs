use std::f64::consts::TAU;

use mode13h_formats::File;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::steady_beat::SteadyBeat;
use mode13h_testing::tunes;

use crate::Tune;

const ROCK: &str = "kh h sh h kh h sh h";

fn wav(rate: u32, seconds: u32, mut sound: impl FnMut(f64) -> f64) -> Vec<u8> {
    let sample = |at| (sound(f64::from(at) / f64::from(rate)) * 30_000.0) as i16;
    tunes::recording(rate, (0..seconds * rate).map(sample))
}

fn beat_of(wav: Vec<u8>) -> Option<SteadyBeat> {
    Tune::read(&File::from_bytes("a.wav", wav)).unwrap().found_beat()
}

fn found(rate: u32, seconds: u32, sound: impl FnMut(f64) -> f64) -> Option<SteadyBeat> {
    beat_of(wav(rate, seconds, sound))
}

/// Plays a `bar` of four beats over and over. Its steps name a kick, a snare and a hi-hat.
fn groove(bar: &str, bpm: f64) -> Vec<u8> {
    let steps: Vec<&str> = bar.split(' ').collect();
    let step_seconds = 240.0 / bpm / steps.len() as f64;
    let (mut random, mut noise) = (Xoshiro256PlusPlus::seed_from_u64(1), 0.0);
    wav(22_050, 14, |time| {
        let before = std::mem::replace(&mut noise, random.random_range(-1.0..1.0));
        let age = time % step_seconds;
        let drum = |name| match name {
            'k' => 0.6 * libm::sin(TAU * 60.0 * age) * (1.0 - age * 8.0).max(0.0),
            's' => 0.25 * (noise + libm::sin(TAU * 200.0 * age)) * libm::exp(-25.0 * age),
            'h' => 0.1 * (noise - before) * libm::exp(-60.0 * age),
            _ => 0.0,
        };
        steps[(time / step_seconds) as usize % steps.len()].chars().map(drum).sum()
    })
}

#[test]
fn the_tempo_is_the_one_that_is_tapped_from_70_to_185() {
    let (syncopated, disco) = ("kh h sh h kh kh sh h", "k h ks h k h ks h");
    for bar in [ROCK, syncopated, disco, "k s k s", "k k k k"] {
        for bpm in [70.0, 75.0, 85.0, 92.0, 120.0, 140.0, 150.0, 160.0, 170.0, 185.0] {
            let beat = beat_of(groove(bar, bpm)).unwrap();
            assert!((beat.bpm - bpm).abs() < 0.2, "{bar} at {bpm}: {beat:?}");
            assert!(beat.first_beat.seconds() < 0.02, "{bar} at {bpm}: {beat:?}");
        }
    }
}

#[test]
fn the_first_beat_waits_for_the_kick() {
    for bpm in [75.0, 120.0, 170.0] {
        for (bar, beats) in [("sh h kh h sh h kh h", 1.0), ("h kh h sh h kh h sh", 0.5)] {
            let beat = beat_of(groove(bar, bpm)).unwrap();
            let error = beat.first_beat.seconds() - beats * 60.0 / bpm;
            assert!(error.abs() < 0.02, "{bar} at {bpm}: {beat:?}");
        }
    }
}

#[test]
fn a_tag_counts_only_if_the_sound_agrees() {
    let tagged = |wav: Vec<u8>, tag: f32| {
        beat_of([&wav[..], b"acid\x18\0\0\0", &[0; 20], &tag.to_le_bytes()].concat())
    };
    let trusted = [(170.0, 85.0, 85.0), (170.0, 168.0, 170.0), (210.0, 210.0, 210.0)];
    let ignored = [120.0, 113.0, 128.0, 227.0, 340.0, 0.0, f32::NAN].map(|it| (170.0, it, 170.0));
    for (bpm, tag, right) in trusted.into_iter().chain([(60.0, 60.0, 60.0)]).chain(ignored) {
        let beat = tagged(groove(ROCK, bpm), tag).unwrap();
        assert!((beat.bpm - right).abs() < 0.2, "{bpm} tagged {tag}: {beat:?}");
    }
    let shuffle = tagged(groove("kh h h sh h h kh h h sh h h", 98.0), 98.0).unwrap();
    assert!((shuffle.bpm - 98.0).abs() < 0.2, "{shuffle:?}");
    assert_eq!(tagged(wav(8000, 10, |_| 0.0), 100.0), None);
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
