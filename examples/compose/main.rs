//! Makes the demo's tune: a readable score and synthesised instruments in, an XM module out.
//!
//!     cargo run --example compose

mod score;
mod sounds;
mod xm;

use anyhow::{Context, Result};

const SCORE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/effects/music/afterglow.toml");
const MODULE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/effects/music/afterglow.xm");

fn compose(score: &str) -> Result<Vec<u8>> {
    let sounds = sounds::all();
    xm::encode(&score::read(score, &sounds)?, &sounds)
}

fn main() -> Result<()> {
    let score = std::fs::read_to_string(SCORE).context(SCORE)?;
    std::fs::write(MODULE, compose(&score).context(SCORE)?).context(MODULE)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use mode13h::effects::CATALOGUE;
    use mode13h::{Renderer, Session, Show};

    use super::{MODULE, SCORE, compose};

    const RATE: usize = 44_100;
    /// Samples in a bar at 125 beats a minute.
    const BAR: usize = RATE * 192 / 100;

    /// The left and right channels, from -1 to 1, once through.
    fn played(score: &str) -> [Vec<f64>; 2] {
        let folder = tempfile::tempdir().unwrap();
        let (path, module) = (folder.path().join("a.xm"), compose(score).unwrap());
        std::fs::write(&path, &module).unwrap();
        let seconds = Renderer::new(&CATALOGUE, [&path]).unwrap().lap_seconds();
        let show = Show::new(&CATALOGUE).with_files([("a.xm".into(), module)]);
        let show = show.with_flag("effect", "fill").unwrap().with_flag("music", "a.xm").unwrap();
        let mut samples = vec![[0; 2]; (seconds * RATE as f64).round() as usize];
        Session::new(&show).unwrap().fill_sound(0, &mut samples);
        let (left, right) =
            samples.iter().map(|it| it.map(|level| f64::from(level) / 32768.0).into()).unzip();
        [left, right]
    }

    fn one_sound(sound: &str, phrase: &str) -> Vec<f64> {
        let [left, _] = played(&format!(
            "name = 'Test'\nbpm = 125\nchannels = ['only']\nphrases.bar = '{phrase}'\n\
         [[section]]\nname = 'all'\nchords = 'C'\n\
         only = {{ sound = '{sound}', plays = 'bar', volume = 64 }}"
        ));
        left
    }

    fn strength(samples: &[f64], hertz: f64) -> f64 {
        let turned = |wave: fn(f64) -> f64| -> f64 {
            samples
                .iter()
                .zip(0..)
                .map(|(s, at)| s * wave(TAU * hertz * f64::from(at) / RATE as f64))
                .sum()
        };
        libm::hypot(turned(libm::sin), turned(libm::cos))
    }

    fn peak(samples: &[f64]) -> f64 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    fn decibels(samples: &[f64]) -> f64 {
        10.0 * libm::log10(samples.iter().map(|s| s * s).sum::<f64>() / samples.len() as f64)
    }

    fn largest_step(samples: &[f64]) -> f64 {
        samples.windows(2).fold(0.0, |largest, pair| (pair[1] - pair[0]).abs().max(largest))
    }

    #[test]
    fn the_committed_module_is_the_score() {
        let module = compose(&std::fs::read_to_string(SCORE).unwrap()).unwrap();
        assert!(module == std::fs::read(MODULE).unwrap(), "run `cargo run --example compose`");
    }

    #[test]
    fn every_melodic_sound_is_in_tune() {
        for (sound, note, hertz) in [
            ("bass", "A2", 110.0),
            ("lead", "A4", 440.0),
            ("reed", "A4", 440.0),
            ("bell", "A5", 880.0),
            ("pluck", "A4", 440.0),
        ] {
            let samples = one_sound(sound, &format!("{note}{}", " -".repeat(15)));
            let heard = |cents: &i32| {
                strength(&samples[..RATE / 2], hertz * libm::exp2(f64::from(*cents) / 1200.0))
                    as u64
            };
            let cents = (-1300..=1300).step_by(10).max_by_key(heard).unwrap();
            assert!(cents.abs() <= 10, "{sound} is {cents} cents out");
        }
    }

    #[test]
    fn a_held_note_loops_and_ends_without_a_click() {
        for sound in ["bass", "bell", "pad", "lead"] {
            let samples = one_sound(sound, "C2 - - - - - - - - - - - . - - -");
            // A tone this low has no steep edges of its own.
            let step = largest_step(&samples) / peak(&samples);
            assert!(step < 0.25, "{sound} jumps by {step} of its peak");
        }
    }

    #[test]
    fn the_tune_has_headroom_a_shape_and_a_clean_loop() {
        for samples in played(&std::fs::read_to_string(SCORE).unwrap()) {
            assert_eq!(samples.len(), 96 * BAR);
            assert!((0.4..0.9).contains(&peak(&samples)), "it peaks at {}", peak(&samples));
            let [intro, theme, rest, finale] =
                [0, 8, 40, 64].map(|bar| decibels(&samples[bar * BAR..][..8 * BAR]));
            assert!(intro + 3.0 < theme && rest + 3.0 < theme && theme < finale);
            assert!(
                samples.chunks(BAR).take(95).all(|bar| decibels(bar) > -40.0),
                "a bar is silent"
            );
            let seam = [&samples[samples.len() - 100..], &samples[..1]].concat();
            assert!(peak(&seam) < 0.02, "the loop meets itself at {}", peak(&seam));
        }
    }
}
