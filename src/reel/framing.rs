//! The shape of a show's view, and places within it.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::script::Setting;
use crate::effect::Given;
use crate::fault::Mistake;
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

/// Turns an `x` or a `y` that is a percentage of the view into pixels.
pub fn in_pixels(setting: &Setting, view: Viewport) -> Setting {
    let percent = setting.value.text.trim().strip_suffix('%').and_then(number::parse::<f32>);
    placed(setting, view, |_| percent.map(|percent| percent / 100.0))
}

/// Brings an `x` or a `y` that was chosen for the whole screen to the same place in the view.
pub fn brought_in(setting: &Setting, view: Viewport) -> Setting {
    let pixels = number::parse::<f32>(&setting.value.text).filter(|_| !view.is_whole());
    placed(setting, view, |side| pixels.map(|pixels| pixels / side))
}

/// `share` is given the screen's side, and says how far along the view's the place is.
fn placed(setting: &Setting, view: Viewport, share: impl Fn(f32) -> Option<f32>) -> Setting {
    let axis = ["x", "y"].iter().position(|name| names::same(name, &setting.key));
    let pixels = axis.and_then(|axis| {
        let share = share([WIDTH, HEIGHT][axis] as f32)?;
        Some(view.at(Vec2::splat(share))[axis].round())
    });
    let Some(pixels) = pixels else { return setting.clone() };
    let value = Given { text: pixels.to_string().into(), origin: setting.value.origin.clone() };
    Setting { value, ..setting.clone() }
}
