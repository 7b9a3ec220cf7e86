//! What was released still works. The files in tests/releases/ must never be edited.
//!
//! `.ci/promises` does the same for the library's public items.

use std::path::PathBuf;

use crate::support::Sandbox;

fn releases() -> Vec<PathBuf> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases"));
    let releases: Vec<_> = folder.unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

fn read(path: PathBuf) -> String {
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn every_released_flag_is_there_and_takes_a_value_if_it_did() {
    let (help, _) = Sandbox::new().run("--help", 0);
    let named = |line: &str| line.trim().split_inclusive('<').next().map(str::to_owned);
    let flags: Vec<_> =
        help.lines().filter_map(|line| named(line.trim().split("  ").next()?)).collect();
    for release in releases() {
        for flag in read(release.join("flags.txt")).lines() {
            assert!(flags.iter().any(|known| known == flag), "{flag} is gone");
        }
    }
}

#[test]
fn every_released_reel_opens_and_lasts_as_long() {
    let sandbox = Sandbox::new();
    for release in releases() {
        for row in read(release.join("lengths.tsv")).lines() {
            let [name, parts, seconds] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
            sandbox.write(name, read(release.join(name)));
            let (facts, warnings) = sandbox.run(&format!("--inspect {name}"), 0);
            assert!(facts.contains(&format!("parts: {parts}\nseconds: {seconds}\n")), "{facts}");
            assert_eq!(warnings, "");
            sandbox.run(&format!("{name} --start 1 -o frame.png"), 0);
        }
    }
}

#[test]
fn every_released_option_still_reaches_its_effect() {
    let sandbox = Sandbox::new();
    for release in releases() {
        let reel = read(release.join("every-option.toml"));
        sandbox.write("old.toml", &reel);
        let (printed, _) = sandbox.run("old.toml --print-reel", 0);
        for (old, new) in reel.split("[[part]]").zip(printed.split("[[part]]")).skip(1) {
            for setting in old.lines().filter(|line| line.contains('.')) {
                assert!(new.lines().any(|line| line == setting), "no `{setting}` in {new}");
            }
        }
    }
}
