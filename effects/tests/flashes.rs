//! Nothing flashes more than three times in a second (WCAG 2.3.1).
//!
//! A flash is a rise and a fall of a tenth of full luminance. The guideline's smallest area that
//! counts is about a 36th of the screen, so the mean of each such block is followed by itself.

use mode13h::Renderer;
use mode13h::math::pow;
use mode13h::vga::{Color, HEIGHT, Screen, WIDTH};

use super::CATALOGUE;

const FPS: usize = 35;
const BLOCKS: usize = 6;

fn luminance(color: Color) -> f32 {
    let [red, green, blue] = color.to_rgb().map(|level| match f32::from(level) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => pow((light + 0.055) / 1.055, 2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn block_means(screen: &Screen) -> [f32; BLOCKS * BLOCKS] {
    let luminances = screen.palette.colors().map(luminance);
    let mut means = [0.0; BLOCKS * BLOCKS];
    for (y, row) in screen.page.rows().iter().enumerate() {
        for (column, pixels) in row.chunks_exact(WIDTH / BLOCKS).enumerate() {
            let sum: f32 = pixels.iter().map(|&index| luminances[usize::from(index)]).sum();
            means[y * BLOCKS / HEIGHT * BLOCKS + column] +=
                sum * (BLOCKS * BLOCKS) as f32 / (WIDTH * HEIGHT) as f32;
        }
    }
    means
}

/// The frame that ends the first second with more than three flashes.
fn first_strobe(luminances: impl Iterator<Item = f32>) -> Option<usize> {
    let (mut low, mut high, mut rising) = (f32::MAX, f32::MIN, None);
    let mut turns = Vec::new();
    for (frame, luminance) in luminances.enumerate() {
        (low, high) = (low.min(luminance), high.max(luminance));
        let rose = rising != Some(true) && luminance - low >= 0.1;
        if rose || (rising != Some(false) && high - luminance >= 0.1) {
            (low, high, rising) = (luminance, luminance, Some(rose));
            turns.push(frame);
        }
    }
    turns.windows(8).find(|turns| turns[7] - turns[0] <= FPS).map(|turns| turns[7])
}

fn strobes(arguments: &[&str], seconds: Option<f64>) -> Option<String> {
    let mut show = Renderer::new(&CATALOGUE, arguments).unwrap();
    let frames = (seconds.unwrap_or(show.lap_seconds() + 2.0) * FPS as f64) as usize;
    let means: Vec<_> =
        (0..frames).map(|k| block_means(show.frame_at(k as f64 / FPS as f64).unwrap())).collect();
    let frame = (0..BLOCKS * BLOCKS)
        .filter_map(|block| first_strobe(means.iter().map(|m| m[block])))
        .min()?;
    Some(format!("{arguments:?} at {:.1} s", frame as f64 / FPS as f64))
}

#[test]
fn a_strobe_is_caught_and_a_slow_pulse_is_not() {
    assert!(
        strobes(&["-e", "fire,stars", "--seconds", "0.1", "--transition", "cut"], Some(2.0))
            .is_some()
    );
    assert_eq!(first_strobe((0..200).map(|frame| (frame / 6 % 2) as f32)), None);
}

#[test]
fn no_effect_strobes() {
    let found =
        CATALOGUE.effects().iter().filter_map(|effect| strobes(&["-e", effect.name()], Some(20.0)));
    assert_eq!(found.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn nor_does_one_whose_story_is_longer() {
    let stories = [("city", 33.0), ("dos", 32.0), ("sort-race", 60.0), ("adventure", 110.0)];
    for (effect, seconds) in stories {
        assert_eq!(strobes(&["-e", effect], Some(seconds)), None);
    }
}

/// A fine pattern can flicker all over while the mean of each large block holds still.
#[test]
fn nor_does_much_of_the_rotozooms_pattern() {
    const SIDE: usize = 8;
    const PATCHES: usize = WIDTH * HEIGHT / (SIDE * SIDE);
    let mut show = Renderer::new(&CATALOGUE, ["-e", "rotozoom"]).unwrap();
    let patch_means = |frame: usize| {
        let screen = show.frame_at(frame as f64 / FPS as f64).unwrap();
        let (luminances, mut means) = (screen.palette.colors().map(luminance), [0.0; PATCHES]);
        for (pixel, &index) in screen.page.pixels().iter().enumerate() {
            let patch = pixel / WIDTH / SIDE * (WIDTH / SIDE) + pixel % WIDTH / SIDE;
            means[patch] += luminances[usize::from(index)] / (SIDE * SIDE) as f32;
        }
        means
    };
    let frames: Vec<_> = (0..17 * FPS).map(patch_means).collect();
    let flickering = |second: &[[f32; PATCHES]]| {
        (0..PATCHES)
            .filter_map(|patch| first_strobe(second.iter().map(|means| means[patch])))
            .count()
    };
    let worst = frames.windows(FPS + 1).step_by(5).map(flickering).max().unwrap();
    assert!(worst < PATCHES / 10, "{worst} patches of {PATCHES} flicker at once");
}

#[test]
fn the_show_does_not_strobe() {
    assert_eq!(strobes(&[], None), None);
}

#[test]
fn nor_does_a_template_or_the_invitation() {
    for template in CATALOGUE.templates() {
        assert_eq!(strobes(&["--template", template.name()], Some(42.0)), None);
    }
    assert_eq!(strobes(&["examples/invitation.toml"], None), None);
}

#[test]
fn nor_does_the_course_of_lessons() {
    assert_eq!(strobes(&["--explain"], None), None);
}
