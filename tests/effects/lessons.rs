//! What every lesson must do.

use std::process::Command;

use mode13h::Renderer;
use mode13h::effect::{Definition, LessonStep};
use mode13h::vga::{HEIGHT, Screen};

use super::{CATALOGUE, changed_pixels, frame, keeps_to_its_colors, renderer};

const LONGEST_CAPTION: usize = 150;
/// A caption and its heading may cover this many rows.
const CAPTION_ROWS: usize = 44;

fn lesson(effect: &str, more: &[&str]) -> Renderer {
    renderer(effect, &[&["--explain"], more].concat())
}

/// A step's effect with no caption, and with `more` settings.
fn bare(effect: &Definition, step: &LessonStep, more: &[(&str, &str)]) -> Renderer {
    let own = step.settings();
    let settings = own.iter().map(|(key, value)| (&**key, &**value)).chain(more.iter().copied());
    let mut flags = vec![format!("--seconds={}", step.seconds())];
    flags.extend(settings.map(|(key, value)| format!("--set={}.{key}={value}", effect.name())));
    renderer(effect.name(), &flags.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn the_course_begins_with_the_machine() {
    let course: Vec<_> = CATALOGUE.course().into_iter().map(Definition::name).collect();
    assert_eq!(course[..3], ["pixels", "palettes", "pages"]);
    let steps = CATALOGUE.course().into_iter().flat_map(Definition::steps);
    let seconds: f64 = steps.map(LessonStep::seconds).sum();
    assert_eq!(Renderer::new(&CATALOGUE, ["--explain"]).unwrap().lap_seconds(), seconds);
}

#[test]
fn the_classic_effects_all_have_lessons() {
    let classics = "copper-bars filled-polygons fire plasma rotozoom sine-scroller solid sprites \
                    starfield still tunnel twister vectorballs voxel wireframe-cube";
    for name in classics.split(' ') {
        assert!(CATALOGUE.course().iter().any(|effect| effect.name() == name), "{name}");
    }
}

#[test]
fn the_primer_lists_the_effects_in_the_order_of_the_course() {
    let primer = include_str!("../../docs/how-it-works.md");
    let listed = primer.split("| [").skip(1).filter_map(|row| row.split(']').next());
    let course: Vec<_> = CATALOGUE.course().into_iter().map(Definition::name).collect();
    assert_eq!(listed.collect::<Vec<_>>(), course[3..]);
}

#[test]
fn a_lesson_has_four_to_eight_steps_that_each_give_another_picture() {
    for effect in CATALOGUE.course() {
        let (name, steps) = (effect.name(), effect.steps());
        assert!((4..=8).contains(&steps.len()), "{name} has {} steps", steps.len());
        let frames_of = |step| {
            let mut show = bare(effect, step, &[]);
            [1.0, 4.0].map(|seconds| frame(&mut show, seconds))
        };
        let frames: Vec<[Screen; 2]> = steps.iter().map(frames_of).collect();
        for (later, own) in frames.iter().enumerate() {
            for (earlier, other) in frames[..later].iter().enumerate() {
                let differs = own.iter().zip(other).any(|(a, b)| changed_pixels(a, b) > 50);
                assert!(differs, "{name}: step {} looks like step {}", later + 1, earlier + 1);
            }
        }
    }
}

#[test]
fn a_caption_is_short_and_leaves_the_rest_of_the_picture_clear() {
    for effect in CATALOGUE.course() {
        let mut show = lesson(effect.name(), &[]);
        let mut began = 0.0;
        for step in effect.steps() {
            let caption = step.caption();
            assert!(caption.chars().count() <= LONGEST_CAPTION && caption.is_ascii(), "{caption}");
            let page = frame(&mut show, began + 0.1).page;
            // The top layer has the last slots of the palette.
            let is_caption = |&index: &u8| usize::from(index) + 4 >= show.color_count();
            let covered: Vec<_> =
                (0..HEIGHT).filter(|&y| page.rows()[y].iter().any(is_caption)).collect();
            assert!((20..=CAPTION_ROWS).contains(&covered.len()), "{covered:?}: {caption}");
            began += step.seconds();
        }
    }
}

#[test]
fn a_steps_option_renders_at_its_extremes_in_the_steps_that_set_it() {
    for effect in CATALOGUE.course() {
        for option in effect.step_options() {
            let sets_it =
                |step: &&LessonStep| step.settings().iter().any(|it| it.0 == option.name());
            let step = effect.steps().iter().find(sets_it).unwrap_or(&effect.steps()[0]);
            for value in option.extremes() {
                let mut show = bare(effect, step, &[(option.name(), &value)]);
                let (name, option) = (effect.name(), option.name());
                assert!(keeps_to_its_colors(&mut show, 0.7), "{name}.{option}={value}");
            }
        }
    }
}

#[test]
fn an_effect_with_no_steps_plays_under_its_note() {
    for effect in CATALOGUE.effects().iter().filter(|effect| effect.steps().is_empty()) {
        let first_line = effect.source().lines().next().unwrap().strip_prefix("//! ").unwrap();
        let opening = first_line.split(['`', '.', '"', '[']).next().unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_mode13h"));
        program.args(["--explain", "--print-reel", "--effect", effect.name()]);
        let reel = String::from_utf8(program.output().unwrap().stdout).unwrap();
        assert!(!opening.is_empty() && reel.contains(opening), "{reel}");
    }
}
