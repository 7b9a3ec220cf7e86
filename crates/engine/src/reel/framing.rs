//! The shape of a show's view, and places within it.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h_core::vga::{HEIGHT, Viewport, WIDTH};
use mode13h_formats::error::UsageError;
use mode13h_formats::parse::number;

use super::script::Setting;
use crate::effect::{RawValue, axis_of};

/// Reads a shape such as `16:9`.
pub fn view(text: &str) -> Result<Viewport> {
    let shape = || {
        let (width, height) = text.split_once([':', '/', 'x', 'X', '×'])?;
        Viewport::new(vec2(number::parse(width)?, number::parse(height)?))
    };
    shape().ok_or_else(|| {
        UsageError::error(format!(
            "`{text}` isn't a shape like 16:9, with both sides above 0 and neither over {} times \
             the other",
            Viewport::MAX_STRETCHED
        ))
    })
}

/// Brings an `x` or a `y` that was chosen for the whole screen to the same place in the view.
pub fn brought_in(setting: &Setting, view: Viewport) -> Setting {
    let pixels = number::parse::<f32>(&setting.value.text).filter(|_| !view.is_whole());
    let Some((axis, pixels)) = axis_of(&setting.key).zip(pixels) else { return setting.clone() };
    let share = pixels / [WIDTH, HEIGHT][axis] as f32;
    let text = view.at(Vec2::splat(share))[axis].round().to_string().into();
    Setting { value: RawValue { text, ..setting.value.clone() }, ..setting.clone() }
}
