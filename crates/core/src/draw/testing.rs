//! Pages as ASCII art, and seeded inputs, for the primitives' tests.

use glam::{IVec2, Vec2};
pub use mode13h_testing::seeded;
use proptest::prelude::*;

use crate::vga::Page;

#[track_caller]
pub fn assert_draws(art: &str, draw: impl FnOnce(&mut Page)) {
    mode13h_testing::assert_art(art, drawn(draw).rows());
}

pub fn drawn(draw: impl FnOnce(&mut Page)) -> Page {
    let mut page = Page::default();
    draw(&mut page);
    page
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
