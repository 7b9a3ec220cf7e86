//! Tracker music, heard as it is exported.

mod cases;
use mode13h_testing::making;
pub mod reference;

use self::cases::CASES;
use self::making::module;
use self::reference::{Difference, Sound, libopenmpts, ours};
use crate::support::Sandbox;

fn is_alike(ours: &Sound, theirs: &Sound) -> bool {
    Difference::between(ours, theirs).is_within(0.1, 0.17)
}

fn plays_every_case_as_libopenmpt_does(format: &str) {
    let (sandbox, file, mut faults) = (Sandbox::new(), format!("a.{format}"), Vec::new());
    for &(kinds, name, notation) in CASES {
        let mut is_ever_heard = None;
        for &(_, flags) in kinds.iter().filter(|(kind, _)| *kind == format) {
            sandbox.write(&file, module(format, flags, notation));
            let (played, wanted) = (ours(&sandbox, &file), libopenmpts(&sandbox.path(&file)));
            if !is_alike(&played, &wanted) {
                let difference = Difference::between(&played, &wanted);
                faults.push(format!("{name}, flags {flags}: {difference}"));
            }
            // The check must be able to fail: a player that ignored the command wouldn't pass.
            if is_ever_heard != Some(true) {
                sandbox.write(&file, module(format, flags, &without(name, notation)));
                is_ever_heard = Some(!is_alike(&ours(&sandbox, &file), &wanted));
            }
        }
        if is_ever_heard == Some(false) {
            faults.push(format!("{name} makes too little difference in {notation}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn without(name: &str, notation: &str) -> String {
    let is_separator = |it: char| " ,|/".contains(it);
    let is_named = |word: &str| word.starts_with(name) && !word.contains(['-', '#']);
    let words = notation.split_inclusive(is_separator);
    words
        .map(|it| if is_named(it) { it.trim_start_matches(|c| !is_separator(c)) } else { it })
        .collect()
}

#[test]
#[ignore = "needs openmpt123"]
fn every_command_of_mod_sounds_as_in_libopenmpt() {
    plays_every_case_as_libopenmpt_does("mod");
}

#[test]
#[ignore = "needs openmpt123"]
fn every_command_of_s3m_sounds_as_in_libopenmpt() {
    plays_every_case_as_libopenmpt_does("s3m");
}

#[test]
#[ignore = "needs openmpt123"]
fn every_command_of_xm_sounds_as_in_libopenmpt() {
    plays_every_case_as_libopenmpt_does("xm");
}

#[test]
#[ignore = "needs openmpt123"]
fn every_command_of_it_sounds_as_in_libopenmpt() {
    plays_every_case_as_libopenmpt_does("it");
}

#[test]
#[ignore = "needs openmpt123"]
fn our_tune_sounds_as_in_libopenmpt() {
    let sandbox = Sandbox::new();
    sandbox.write("a.xm", include_bytes!("../../../effects/music/afterglow.xm"));
    assert!(is_alike(&ours(&sandbox, "a.xm"), &libopenmpts(&sandbox.path("a.xm"))));
}

#[test]
fn a_stretch_of_sound_is_the_same_whatever_the_start() {
    const RATE: usize = 44_100;
    let sandbox = Sandbox::new();
    // One note rings through a filter for twenty seconds.
    sandbox.write("a.it", module("it", 0x0D, "C-5 i4 Z30|A40,Z8F"));
    let whole = ours(&sandbox, "a.it");
    for start in [1, 16] {
        // An export fades in and out where it cuts the tune.
        let part = ours(&sandbox, &format!("a.it --start {start} --duration 4"));
        let (part, wanted) = (&part[RATE / 10..2 * RATE], &whole[start * RATE..]);
        assert!(part == &wanted[RATE / 10..2 * RATE], "from {start}");
        assert!(part.iter().any(|[left, _]| left.abs() > 1000.0));
    }
}

#[test]
fn what_is_missing_from_a_module_is_warned_of_by_name() {
    let (sandbox, whole) = (Sandbox::new(), module("xm", 1, "C-5 i1"));
    sandbox.write("whole.xm", &whole);
    sandbox.write("short.xm", &whole[..whole.len() - 100]);
    sandbox.write("funk.mod", module("mod", 0, "C-5 i1 EF8"));
    let said = |name: &str| sandbox.run(&format!("{name} --duration 0.1 -o a.wav"), 0).1;
    assert!(!said("whole.xm").contains("whole.xm"));
    assert!(said("short.xm").contains("short.xm: it is cut short"));
    assert!(said("funk.mod").contains("funk.mod: it plays without its inverted loops"));
}

#[test]
fn what_other_players_play_differently_is_warned_of_by_name() {
    let sandbox = Sandbox::new();
    for (format, flags, rare, ordinary, what) in [
        ("xm", 1, "C-5 i3,===,i3", "C-5 i3,===,C-5 i3,E-5,i3", "lone notes or instruments"),
        ("xm", 0, "C-5 i1,1FF", "C-5 i1,110", "slides past"),
        ("xm", 1, "C-5 i1,2FF", "C-5 i1 C00,2FF", "slides past"),
        ("it", 0x0D, "C-5 i1 S11,F-5 G02", "C-5 i1,F-5 G02", "glissando"),
    ] {
        let name = format!("a.{format}");
        let is_warned_of = |notation| {
            sandbox.write(&name, module(format, flags, notation));
            let said = sandbox.run(&format!("{name} --duration 0.1 -o a.wav"), 0).1;
            said.contains(&format!("{name}: its {what}"))
        };
        assert!(is_warned_of(rare) && !is_warned_of(ordinary), "{rare}");
    }
}
