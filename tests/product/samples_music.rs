//! Modules that other people made, against the values in their manifest.

use rand::{RngExt, SeedableRng};

use crate::modules::reference::{Difference, libopenmpts, ours};
use crate::music::exported;
use crate::samples_files::{manifest, quoted};
use crate::support::Sandbox;

#[test]
#[ignore = "needs MODE13H_SAMPLES"]
fn every_module_plays_for_as_long_as_it_should() {
    let sandbox = Sandbox::new();
    for (path, facts) in manifest("music") {
        let fact = |key| facts.split(' ').find_map(|fact| fact.strip_prefix(key)).unwrap();
        let (report, _) = sandbox.run(&format!("--inspect {}", quoted(&path)), 0);
        assert!(report.contains(&format!("channels: {}\n", fact("channels="))), "{report}");
        // This one's patterns are scrambled, and the manifest times the noise that they are taken
        // for. Its own tool, openmpt123, gives this for the first song of an unscrambled copy.
        let has_subsongs = path.ends_with("MUSIC0.S3M");
        assert_eq!(report.contains("subsong: 1"), has_subsongs, "{path:?}");
        let wanted: f64 = if has_subsongs { 119.52 } else { fact("seconds=").parse().unwrap() };

        let sound = exported(&sandbox, &quoted(&path));
        let seconds = sound.len() as f64 / 44_100.0;
        assert!((seconds - wanted).abs() <= wanted / 100.0, "{path:?}: {seconds}");
        // This one is silent in libopenmpt too.
        let is_heard = sound.iter().any(|sample| sample.unsigned_abs() > 500);
        assert_eq!(is_heard, !path.ends_with("test.xm"), "{path:?}");
    }
}

#[test]
#[ignore = "needs MODE13H_SAMPLES and openmpt123"]
fn every_module_sounds_as_in_libopenmpt() {
    let sandbox = Sandbox::new();
    // libopenmpt doesn't unscramble this one.
    for (path, _) in manifest("music").iter().filter(|(path, _)| !path.ends_with("MUSIC0.S3M")) {
        let difference = Difference::between(&ours(&sandbox, &quoted(path)), &libopenmpts(path));
        assert!(difference.is_within(0.12, 0.25), "{path:?}: {difference}");
    }
}

#[test]
#[ignore = "needs MODE13H_SAMPLES"]
fn a_damaged_module_plays_or_is_refused_by_name() {
    let (sandbox, mut random) = (Sandbox::new(), mode13h::effect::Random::seed_from_u64(13));
    for (path, _) in manifest("music") {
        let name = path.file_name().unwrap().to_str().unwrap();
        for _ in 0..20 {
            let mut bytes = std::fs::read(&path).unwrap();
            for _ in 0..6 {
                let reach = random.random_range(1..2300);
                bytes[random.random_range(0..reach)] = random.random();
            }
            bytes.truncate(random.random_range(0..bytes.len() * 4));
            sandbox.write(name, bytes);
            let run = sandbox.command(&format!("{name} --duration 1 -o a.wav")).output().unwrap();
            let said = String::from_utf8(run.stderr).unwrap();
            let is_refused = run.status.code() == Some(1) && said.contains(name);
            // A refusal is one line. Otherwise the last line reports the export, after any warnings.
            let is_warned = said.lines().rev().skip(1).all(|warning| warning.contains(name));
            let is_played = run.status.success() && is_warned;
            assert!(is_played || (is_refused && said.lines().count() == 1), "{said}");
        }
    }
}
