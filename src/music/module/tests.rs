use super::*;
use crate::music::testing;

/// The MOD command that sets ticks a row, or from 32 up, the tempo.
const SPEED: u8 = 0xF;

fn score_of(bytes: &[u8]) -> Score {
    Module::read(bytes, TuneFormat::Mod).unwrap().score
}

#[test]
fn openmpts_ways_of_counting_the_tempo_are_followed() {
    for (mode, seconds, seconds_a_bar) in [(0, 7.68, 1.92), (1, 3.072, 1.536), (2, 3.84, 1.92)] {
        let fields = [&b"STPM.BPR\x04\0\x08\0\0\0..MT\x01\0"[..], &[mode]].concat();
        let score = score_of(&[testing::module(1, &[0], &[]), fields].concat());
        let lengths = [score.length(), score.time_of(4.0)];
        for (length, wanted) in lengths.into_iter().zip([seconds, seconds_a_bar]) {
            assert!((length.seconds() / wanted - 1.0).abs() < 0.002, "mode {mode}: {length:?}");
        }
    }
}

#[test]
fn a_beat_stays_danceable_however_fine_the_rows_are() {
    for (ticks, seconds_a_bar) in
        [(1, 2.56), (3, 1.92), (5, 1.6), (6, 1.92), (12, 3.84), (24, 3.84)]
    {
        let score = score_of(&testing::module(1, &[0], &[(0, SPEED, ticks)]));
        assert_eq!(score.time_of(4.0), Time::from_seconds(seconds_a_bar), "speed {ticks}");
    }
}

#[test]
fn a_panic_in_the_tracker_library_is_an_error() {
    let result: anyhow::Result<()> = guard::in_good_time(|| panic!("out of bounds"));
    assert_eq!(result.unwrap_err().to_string(), "it is damaged");
}
