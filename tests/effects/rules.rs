//! What every effect in the catalogue must do.

use mode13h::Renderer;
use mode13h::effect::Definition;
use mode13h::vga::Screen;

use super::{CATALOGUE, changed_pixels, frame, renderer};

const TICK: f64 = 1.0 / 70.0;

fn each_effect(check: impl Fn(&str)) {
    CATALOGUE.effects().iter().map(Definition::name).for_each(check);
}

/// How many of the 70 frames after `start` differ from the one before.
fn moving_frames(renderer: &mut Renderer, start: f64) -> usize {
    let mut last = renderer.leap_to(start).unwrap().clone();
    let moved = |tick: &u32| {
        let next = frame(renderer, start + f64::from(*tick) * TICK);
        let before = std::mem::replace(&mut last, next);
        before.colors().ne(last.colors())
    };
    (1..=70).filter(moved).count()
}

#[test]
fn it_is_complete_at_the_start_and_then_moves() {
    each_effect(|effect| {
        let mut show = renderer(effect, &[]);
        let first = frame(&mut show, 0.0);
        // A PC starts with a few lines of text on black.
        let least = if effect == "dos" { 1600 } else { 6400 };
        assert!(
            changed_pixels(&first, &Screen::default()) > least,
            "{effect} starts all but black"
        );
        let moves = changed_pixels(&first, &frame(&mut show, 1.5)) > 100;
        assert_eq!(moves, effect != "fill", "whether {effect} moves");
    });
}

#[test]
fn frames_depend_on_the_time_and_not_on_what_was_drawn_before() {
    each_effect(|effect| {
        let [mut at_70, mut at_35, mut sought] =
            [(); 3].map(|()| renderer(effect, &["--seed", "7"]));
        for count in 0..=70 {
            let time = f64::from(count) / 70.0;
            let played = frame(&mut at_70, time);
            assert!(played == frame(&mut at_70, time), "{effect}: a second draw differs");
            frame(&mut at_70, time + TICK / 3.0);
            if count % 2 == 0 {
                let slower = frame(&mut at_35, f64::from(count / 2) / 35.0);
                assert!(played == slower, "{effect}: 35 fps differs from 70 at {time}");
            }
        }
        assert!(frame(&mut sought, 2.5) == frame(&mut at_70, 2.5), "{effect}: seeking differs");
    });
}

#[test]
fn every_option_renders_at_its_extremes_within_the_declared_colours() {
    for effect in CATALOGUE.effects() {
        for option in effect.options() {
            let unusual = if option.takes() == "text" && option.name() != "path" {
                &["", "☃ {x é"][..]
            } else {
                &[]
            };
            for value in option.extremes().iter().chain(unusual) {
                let setting = format!("{}={value}", option.name());
                let mut show = renderer(effect.name(), &["--set", &setting]);
                for time in [0.0, 0.7] {
                    let highest = frame(&mut show, time).page.pixels().iter().copied().max();
                    let within = usize::from(highest.unwrap()) < show.color_count();
                    assert!(within, "{} with {setting} uses index {highest:?}", effect.name());
                }
            }
        }
    }
}

#[test]
fn it_keeps_to_its_colour_count_as_it_develops() {
    each_effect(|effect| {
        let mut show = renderer(effect, &[]);
        for second in 0..20 {
            let highest =
                frame(&mut show, f64::from(second) * 1.1).page.pixels().iter().copied().max();
            assert!(
                usize::from(highest.unwrap()) < show.color_count(),
                "{effect} uses index {highest:?}"
            );
            assert!(show.color_count() <= 256, "{effect} claims {} colours", show.color_count());
        }
    });
}

#[test]
fn it_shows_when_stacked() {
    let beneath = frame(&mut renderer("starfield", &[]), 1.0);
    each_effect(|effect| {
        let stacked = frame(&mut renderer(&format!("starfield+{effect}"), &[]), 1.0);
        assert!(changed_pixels(&beneath, &stacked) > 100, "{effect} is invisible on top");
    });
}

/// Seconds held in an `f32` would move four times a second by then.
#[test]
fn it_moves_as_smoothly_after_thirty_days() {
    each_effect(|effect| {
        // These two come to rest by design.
        if ["fill", "writer"].contains(&effect) {
            return;
        }
        let mut show = renderer(effect, &[]);
        let mut smoothest =
            |base: f64| [1.0, 3.5, 6.0].map(|at| moving_frames(&mut show, base + at));
        let (fresh, aged) = (smoothest(0.0), smoothest(30.0 * 86_400.0));
        let (fewest, most) = (fresh.iter().min().unwrap(), aged.iter().max().unwrap());
        assert!(
            most * 10 >= fewest * 8 && *most > 8,
            "{effect}: {fresh:?} frames moved, then {aged:?}"
        );
    });
}

/// The odd frame may, when something happens: a new race, or a line of the adventure.
#[test]
fn an_ordinary_frame_allocates_nothing() {
    each_effect(|effect| {
        let mut show = renderer(effect, &[]);
        let allocates = |tick: &u32| {
            let draw = || assert!(show.frame_at(f64::from(*tick) * TICK).is_ok());
            allocation_counter::measure(draw).count_total > 0
        };
        let frames = (0..700).filter(allocates).count();
        assert!(frames < 14, "{effect} allocates in {frames} frames of 700");
    });
}

#[test]
fn no_option_is_named_like_an_effect_or_a_reel_key() {
    let reel_keys = "version music bpm part effect seconds bars transition transition-seconds";
    for effect in CATALOGUE.effects() {
        let mut taken: Vec<_> = CATALOGUE.effects().iter().map(Definition::name).collect();
        taken.extend(reel_keys.split(' '));
        for option in effect.options() {
            assert!(!taken.contains(&option.name()), "{}.{}", effect.name(), option.name());
        }
    }
}
