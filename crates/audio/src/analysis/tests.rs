use std::f64::consts::TAU;
use std::sync::Arc;

use mode13h_core::math::Time;
use mode13h_formats::File;

use super::Band;
use mode13h_testing::tunes;

use crate::{RATE, Soundtrack, Tune};

const BANDS: [Band; 4] = [Band::Level, Band::Bass, Band::Mid, Band::Treble];

fn tune(name: &str, bytes: Vec<u8>) -> anyhow::Result<Arc<Tune>> {
    Tune::read(&File::from_bytes(name, bytes)).map(Arc::new)
}

fn at(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

/// A recording of a function of time, which goes from -1 to 1.
fn playing(seconds: u32, sound: impl Fn(f64) -> f64) -> Soundtrack {
    let sample = |at| (sound(f64::from(at) / f64::from(RATE)) * 32_767.0) as i16;
    let bytes = tunes::recording(RATE, (0..seconds * RATE).map(sample));
    Soundtrack::new(Some(tune("a.wav", bytes).unwrap()), None)
}

fn tone(hertz: f64, time: f64) -> f64 {
    libm::sin(TAU * hertz * time)
}

/// A bass drum twice a second for four seconds, under a chord that goes on for six.
fn drum_and_chord(time: f64) -> f64 {
    let drum =
        if time < 4.0 { tone(55.0, time % 0.5) * libm::exp(time % 0.5 * -14.0) } else { 0.0 };
    0.6 * drum + 0.15 * (tone(660.0, time) + tone(880.0, time))
}

#[test]
fn the_analysis_shows_the_channel_or_the_octave_that_sounds() {
    let module = tune("a.mod", tunes::module(1, &[8], &[])).unwrap();
    let peaks = |seconds| [0, 1].map(|voice| module.analysis().peak(voice, at(seconds)) > 0.1);
    assert_eq!([0.98, 0.9, 1.1].map(peaks), [[true, false], [false; 2], [false; 2]]);
    let mut wave = [0.0; 224];
    module.analysis().wave(at(0.95), &mut wave);
    assert_eq!(wave.iter().position(|sample| sample.abs() > 0.01), Some(112));

    let tone = (0..RATE).map(|at| (libm::sin(f64::from(at) * 0.04) * 16_384.0) as i16);
    let recording = tune("a.wav", tunes::recording(RATE, tone)).unwrap();
    let peaks: Vec<_> = (0..8).map(|voice| recording.analysis().peak(voice, at(0.5))).collect();
    assert!((peaks[3] - 0.5).abs() < 0.02 && peaks[2] < 0.15 && peaks[4] < 0.15, "{peaks:?}");
}

#[test]
fn a_held_note_keeps_its_own_band_up_and_no_other() {
    for (hertz, own) in [(41.0, Band::Bass), (800.0, Band::Mid), (9000.0, Band::Treble)] {
        let soundtrack = playing(2, |time| 0.3 * tone(hertz, time));
        for (band, step) in BANDS.into_iter().flat_map(|band| (50..150).map(move |s| (band, s))) {
            let loudness = soundtrack.loudness(band, at(f64::from(step) / 100.0));
            let right = if band == own || band == Band::Level { 0.85..1.0 } else { 0.0..0.1 };
            assert!(right.contains(&loudness), "{band:?} is {loudness} at {hertz} Hz");
        }
    }
}

#[test]
fn bass_swells_with_the_drum_and_falls_with_it_in_a_quiet_tune_as_in_a_loud_one() {
    for volume in [1.0, 0.02] {
        let soundtrack = playing(6, |time| volume * drum_and_chord(time));
        let bass = |seconds| soundtrack.loudness(Band::Bass, at(seconds));
        for beat in [0.5, 2.0, 3.5] {
            let [before, on] = [bass(beat - 0.04), bass(beat + 0.025)];
            assert!(before < 0.1 && on > 0.8, "{before} and then {on}, at volume {volume}");
        }
        assert!(bass(5.0) < 0.02 && soundtrack.loudness(Band::Mid, at(5.0)) > 0.85);
    }
}

#[test]
fn silence_has_no_loudness_and_a_lap_fades_it_with_the_sound() {
    for silent in [Soundtrack::default(), playing(1, |_| 0.0)] {
        assert!(BANDS.iter().all(|&band| silent.loudness(band, at(0.5)) < 1e-6));
    }
    let cut = playing(10, |time| tone(800.0, time)).restarting_every(at(8.0));
    let [full, half, again] = [5.0, 7.0, 9.0].map(|seconds| cut.loudness(Band::Mid, at(seconds)));
    assert!((half / full - 0.5).abs() < 0.01 && again > 0.85, "{full}, {half}, {again}");
}

/// Everything that can be asked about a moment.
fn readings(tune: &Tune, time: Time) -> Vec<f32> {
    let (analysis, mut readings) = (tune.analysis(), vec![0.0; 200]);
    analysis.wave(time, &mut readings);
    readings.extend(BANDS.map(|band| analysis.loudness(band, time)));
    readings.extend((0..analysis.voices()).map(|voice| analysis.peak(voice, time)));
    readings
}

/// Both are longer than what the analysis keeps.
fn long_tunes() -> [(&'static str, Vec<u8>); 2] {
    let sample = |at| (drum_and_chord(f64::from(at) / 8000.0 % 6.1) * 32_767.0) as i16;
    let rows: Vec<_> = (0..64).step_by(3).collect();
    [
        ("a.mod", tunes::module(17, &rows, &[])),
        ("a.wav", tunes::recording(8000, (0..130 * 8000).map(sample))),
    ]
}

#[test]
fn an_answer_does_not_depend_on_what_was_asked_before() {
    for (name, bytes) in long_tunes() {
        let [played, sought] = [0, 1].map(|_| tune(name, bytes.clone()).unwrap());
        let times: Vec<_> = (0..400).map(|step| at(f64::from(step) * 0.331)).collect();
        let right: Vec<_> = times.iter().map(|&time| readings(&played, time)).collect();
        assert!(right.iter().filter(|readings| readings[200] > 0.2).count() > 50, "{name}");
        for step in (0..60).map(|step| (step * 137 + 390) % 400) {
            for tune in [&sought, &played] {
                assert!(readings(tune, times[step]) == right[step], "{name} at {:?}", times[step]);
            }
        }
    }
}

#[test]
fn playing_on_allocates_nothing() {
    for (name, bytes) in long_tunes() {
        let soundtrack = Soundtrack::new(tune(name, bytes).ok(), None);
        let play = |ticks: std::ops::Range<u64>| {
            let loudness = |tick| soundtrack.loudness(Band::Bass, Time::from_ticks(tick));
            assert!(ticks.map(loudness).sum::<f32>() > 0.0);
        };
        play(0..70);
        assert_eq!(allocation_counter::measure(|| play(70..700)).count_total, 0, "{name}");
    }
}
