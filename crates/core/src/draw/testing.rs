//! Pages as ASCII art, and seeded inputs, for the primitives' tests.

use glam::{IVec2, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::vga::Page;

/// Checks that `draw` paints `art` in the page's corner and nothing else.
/// A dot is index 0, `#` is 1 and a digit is itself.
#[track_caller]
pub fn assert_draws(art: &str, draw: impl FnOnce(&mut Page)) {
    let page = drawn(draw);
    let expected: Vec<&str> = art.split_whitespace().collect();
    let symbol = |&index: &u8| match index {
        0 => '.',
        1 => '#',
        _ => char::from_digit(index.into(), 10).unwrap_or('?'),
    };
    let rows = page.rows().iter().zip(&expected);
    let actual: Vec<String> =
        rows.map(|(row, art)| row[..art.len()].iter().map(symbol).collect()).collect();
    assert!(actual == expected, "drew\n{}", actual.join("\n"));
    let painted = page.pixels().iter().filter(|&&index| index != 0).count();
    assert_eq!(painted, expected.concat().replace('.', "").len(), "drew outside the art");
}

pub fn drawn(draw: impl FnOnce(&mut Page)) -> Page {
    let mut page = Page::default();
    draw(&mut page);
    page
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(0x13),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A whole point on or around the page.
pub fn nearby_point() -> impl Strategy<Value = IVec2> {
    (-200..520, -200..400).prop_map(IVec2::from)
}

/// A point whose coordinates may be huge, tiny, infinite or NaN.
pub fn wild_point() -> impl Strategy<Value = Vec2> {
    let extremes = vec![f32::MAX, f32::MIN, f32::NAN, f32::INFINITY, 2.2e9, -2.2e9, 1e-30, 0.0];
    let wild = prop_oneof![prop::num::f32::ANY, prop::sample::select(extremes), -400.0..400.0f32];
    (wild.clone(), wild).prop_map(Vec2::from)
}
