//! What every effect must do when its numbers move.

use mode13h::Renderer;
use mode13h::effect::Definition;
use mode13h::effect::option::{OptionInfo, of_every_layer};
use mode13h::vga::Screen;

use super::{CATALOGUE, changed_pixels};

/// The effect's own movable options, and then those of every layer.
fn movable(effect: &Definition) -> Vec<OptionInfo> {
    effect.options().into_iter().chain(of_every_layer()).filter(OptionInfo::can_move).collect()
}

fn ends(option: &OptionInfo) -> (String, String) {
    let ends = <[String; 2]>::try_from(option.extremes());
    ends.unwrap_or_else(|_| panic!("{} has no range", option.name())).into()
}

fn renderer(effect: &Definition, settings: impl IntoIterator<Item = String>) -> Renderer {
    let sets = settings.into_iter().flat_map(|setting| ["--set".into(), setting]);
    let arguments = ["-e", effect.name(), "--music", "afterglow"].map(String::from);
    Renderer::new(&CATALOGUE, arguments.into_iter().chain(sets)).unwrap()
}

fn frame(renderer: &mut Renderer, seconds: f64) -> Screen {
    let screen = renderer.frame_at(seconds).unwrap().clone();
    let highest = screen.page.pixels().iter().copied().max().unwrap();
    assert!(usize::from(highest) < renderer.color_count(), "index {highest} is in use");
    screen
}

#[test]
fn with_everything_moving_a_frame_depends_on_neither_the_frame_rate_nor_a_seek() {
    for effect in CATALOGUE.effects() {
        let wanders = |(pace, option): (usize, OptionInfo)| {
            let ((low, high), default) = (ends(&option), option.default());
            let goal = format!("mix({low}, {high}, noise(t, {pace}))");
            format!(
                "{}=mix({default}, {goal}, (0: 0, 2 beats: 0.2 smooth) + bass / 9)",
                option.name()
            )
        };
        let [mut at_70, mut at_24, mut sought] = [(); 3]
            .map(|()| renderer(effect, movable(effect).into_iter().enumerate().map(wanders)));
        (0..105).for_each(|count| drop(frame(&mut at_70, f64::from(count) / 70.0)));
        (0..36).for_each(|count| drop(frame(&mut at_24, f64::from(count) / 24.0)));
        frame(&mut sought, 2.0);
        let [played, slower, found] = [at_70, at_24, sought].map(|mut show| frame(&mut show, 1.5));
        assert!(played == slower, "{}: 24 fps differs from 70", effect.name());
        assert!(played == found, "{}: a seek differs from playing", effect.name());
    }
}

#[test]
fn no_value_can_make_an_effect_panic() {
    for effect in CATALOGUE.effects() {
        for shift in 0..5 {
            let wild = |(place, option): (usize, OptionInfo)| {
                let values = ["1/0", "-1/0", "0/0", "1e300 * sin(t * 40)", "1 / (t - 0.5)"];
                format!(
                    "{}={}",
                    option.name(),
                    values[(place * (shift % 2) + shift) % values.len()]
                )
            };
            let mut show = renderer(effect, movable(effect).into_iter().enumerate().map(wild));
            [0.0, 0.5, 0.52, 0.9].into_iter().for_each(|time| drop(frame(&mut show, time)));
        }
    }
}

#[test]
fn every_movable_option_changes_the_picture_when_it_moves() {
    for effect in CATALOGUE.effects() {
        let moments = [0.9, 3.3, 7.1];
        let mut still = renderer(effect, []);
        let still = moments.map(|time| frame(&mut still, time));
        for option in effect.options().iter().filter(|option| option.can_move()) {
            let ((low, high), default) = (ends(option), option.default());
            let goal = format!("mix({default}, {}, 0.4)", if default == high { low } else { high });
            let mut show =
                renderer(effect, [format!("{}=0: {default}, 0.3: {goal}", option.name())]);
            let differs = |(time, still): (&f64, &Screen)| frame(&mut show, *time) != *still;
            let name = option.name();
            assert!(moments.iter().zip(&still).any(differs), "{}.{name} is deaf", effect.name());
        }
    }
}

fn has(effect: &Definition, name: &str) -> bool {
    effect.options().iter().any(|option| option.name() == name)
}

/// A picture that the reel had moved would leave black behind, and shift all of its scenery.
#[test]
fn an_object_moves_while_its_scenery_stays() {
    let staged = "boing copper-bars credits filled-polygons glenz lens metaballs mirror-scroller rod \
                  scope scroller solid sprites starfield twister vectorballs wireframe-cube";
    for name in staged.split(' ') {
        let effect = CATALOGUE.effects().iter().find(|effect| effect.name() == name).unwrap();
        let at = |x: u32| {
            let settings = [format!("x=0: 160, 1: {x}"), "size=0: 1, 1: 0.4".into()];
            frame(&mut renderer(effect, settings), 3.0)
        };
        let (left, right) = (at(110), at(210));
        let changed = changed_pixels(&left, &right);
        // The glow of the metaballs reaches far.
        assert!((200..48_000).contains(&changed), "{name}: {changed} pixels changed");
        let unmoved = frame(&mut renderer(effect, []), 3.0);
        let kept = left.colors().zip(right.colors()).zip(unmoved.colors());
        let kept = kept.filter(|((left, right), unmoved)| left == right && left == unmoved).count();
        assert!(kept > 6400, "{name}: only {kept} pixels of scenery stayed");
    }
}

#[test]
fn a_jump_in_speed_does_not_make_the_picture_jump() {
    for effect in CATALOGUE.effects().iter().filter(|effect| has(effect, "speed")) {
        let alone =
            |speed: &str, time| frame(&mut renderer(effect, [format!("speed={speed}")]), time);
        let mut jumping = renderer(effect, ["speed=0: 1, 2.99: 3 step".into()]);
        let name = effect.name();
        assert!(frame(&mut jumping, 2.5) == alone("0: 1, 9: 1", 2.5), "{name} left early");
        // Just after the jump, it is nearer to where the old speed would have it than the new.
        let landed = frame(&mut jumping, 3.0);
        let mut steady = renderer(effect, ["speed=1".into()]);
        let [from_old, from_new] =
            [frame(&mut steady, 3.0), alone("3", 3.0)].map(|it| changed_pixels(&landed, &it));
        assert!(from_old < from_new, "{name}: {from_old} pixels jumped, of {from_new}");
        assert!(frame(&mut jumping, 3.5) != frame(&mut steady, 3.5), "{name} kept its old speed");
    }
}

#[test]
fn moving_values_allocate_nothing() {
    for effect in CATALOGUE.effects() {
        let sways = |option: OptionInfo| {
            let ((low, high), default) = (ends(&option), option.default());
            format!("{}={default} + ({high} - {low}) * (sin(t) + bass) / 20", option.name())
        };
        let mut show = renderer(effect, movable(effect).into_iter().map(sways));
        let allocates = |tick: &u32| {
            let draw = || assert!(show.frame_at(f64::from(*tick) / 70.0).is_ok());
            allocation_counter::measure(draw).count_total > 0
        };
        let frames = (0..70).filter(allocates).count();
        assert!(frames < 14, "{} allocates in {frames} frames of 70", effect.name());
    }
}
