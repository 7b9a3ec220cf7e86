//! The shape of a show's view, and places within it.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::script::Setting;
use crate::effect::Given;
use crate::fault::Mistake;
use crate::motion::replace_percentages;
use crate::typed::{names, number};
use crate::vga::{HEIGHT, Viewport, WIDTH};

/// Reads a shape such as `16:9`.
pub fn view(text: &str) -> Result<Viewport> {
    let shape = || {
        let (width, height) = text.split_once([':', '/', 'x', 'X', '×'])?;
        Viewport::new(vec2(number::parse(width)?, number::parse(height)?))
    };
    shape().ok_or_else(|| {
        Mistake::error(format!(
            "`{text}` isn't a shape like 16:9, with both sides above 0 and neither over {} times \
             the other",
            Viewport::MOST_STRETCHED
        ))
    })
}

/// In an `x` or a `y`, turns each percentage of the view into pixels.
pub fn in_pixels(setting: &Setting, view: Viewport) -> Setting {
    let Some(axis) = axis(setting) else { return setting.clone() };
    let place = |percent: f32| view.at(Vec2::splat(percent / 100.0))[axis].round();
    // A place before the view's edge has a sign, which belongs to the percentage.
    let alone = setting.value.text.trim().strip_suffix('%').and_then(number::parse);
    let in_formula = || replace_percentages(&setting.value.text, place);
    with_text(setting, &alone.map_or_else(in_formula, |percent| place(percent).to_string()))
}

/// Brings an `x` or a `y` that was chosen for the whole screen to the same place in the view.
pub fn brought_in(setting: &Setting, view: Viewport) -> Setting {
    let pixels = number::parse::<f32>(&setting.value.text).filter(|_| !view.is_whole());
    let Some((axis, pixels)) = axis(setting).zip(pixels) else { return setting.clone() };
    let share = pixels / [WIDTH, HEIGHT][axis] as f32;
    with_text(setting, &view.at(Vec2::splat(share))[axis].round().to_string())
}

fn axis(setting: &Setting) -> Option<usize> {
    ["x", "y"].iter().position(|name| names::same(name, &setting.key))
}

fn with_text(setting: &Setting, text: &str) -> Setting {
    Setting {
        value: Given { text: text.into(), origin: setting.value.origin.clone() },
        ..setting.clone()
    }
}
