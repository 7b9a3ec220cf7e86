//! Makes the logo out of a picture: lifts it off its paper, fits it, and sets it off from the scene.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::Sprite;
use mode13h::effect::Setup;
use mode13h::effect::option::{Choice, PictureOption, SIZE, Switch};
use mode13h::formats::{Cutout, Fit, FittedPicture, Picture};
use mode13h::vga::{Color, Palette, Shades};

use super::emblem::Emblem;
use crate::shared::scenery::contrast::is_lost_on_black;

pub const PICTURE: PictureOption = PictureOption::new("picture", "A logo in place of the title");
pub const CUTOUT: Switch =
    Switch::new("cutout", false, "Whether the colour of a picture's corner is see-through");
pub const KEEP_INSIDE: Switch =
    Switch::new("keep-inside", false, "Whether `cutout` spares what the picture encloses");
pub const BORDER: Choice<Border> = Choice::new(
    "border",
    "auto",
    &[
        ("auto", Border::WhiteIfDark),
        ("none", Border::None),
        ("white", Border::Of(Color::WHITE)),
        ("black", Border::Of(Color::BLACK)),
    ],
    "A line around a picture, so that it stands out",
);

/// A picture that has lost its margins takes this share of the room, to keep clear of the edges.
const TRIMMED_SHARE: f32 = 0.84;

#[derive(Clone, Copy)]
pub enum Border {
    None,
    WhiteIfDark,
    Of(Color),
}

/// Fits the user's picture, if there is one, into `rows` and `colors`, and then scales it by `size`.
pub fn emblem(setup: &Setup, rows: f32, size: f32, colors: usize) -> Result<Option<Emblem>> {
    let cutout = if setup.get(&KEEP_INSIDE)? { Cutout::Outside } else { Cutout::Everywhere };
    let option = if setup.get(&CUTOUT)? { PICTURE.with_cutout(cutout) } else { PICTURE };
    let Some(picture) = setup.get(&option)? else { return Ok(None) };
    let fit = |colors| fitted(&picture, vec2(setup.view().x, rows), size, Shades::new(1, colors));
    let mut art = fit(colors);
    let border = match setup.get(&BORDER)? {
        Border::None => None,
        Border::WhiteIfDark => is_lost_on_black(&art).then_some(Color::WHITE),
        Border::Of(color) => Some(color),
    };
    if border.is_some() && art.colors().len() == colors {
        art = fit(colors - 1);
    }
    let mut palette = Palette::default();
    art.set_colors(&mut palette, 0.0);
    let slots = Shades::new(1, art.colors().len() + usize::from(border.is_some()));
    let frames = match border {
        Some(color) => {
            palette[slots.last()] = color;
            // A line of one pixel would break up as the picture zoomed.
            let rounds = if setup.moves(&SIZE) { 2 } else { 1 };
            let framed = |frame: &Sprite| {
                (0..rounds).fold(frame.clone(), |frame, _| bordered(&frame, slots.last()))
            };
            art.frames().iter().map(framed).collect()
        }
        None => art.frames().to_vec(),
    };
    Ok(Some(Emblem { frames, palette, slots, picture: Some(art) }))
}

/// The picture keeps its own size if that fits, and is then scaled by `size`.
fn fitted(whole: &Picture, room: Vec2, size: f32, shades: Shades) -> FittedPicture {
    let picture = whole.trimmed_for(room);
    let is_trimmed = picture.size() != whole.size() || picture.is_scalable();
    let room = if is_trimmed { room * TRIMMED_SHARE } else { room };
    if size == 1.0 {
        return picture.animated_in_box(room, Fit::Shrink, shades);
    }
    let natural = picture.in_box(room, Fit::Shrink, shades).sprite().size();
    picture.animated_in_box(natural * size, Fit::Stretch, shades)
}

/// Adds a line of `index` around all that shows.
fn bordered(sprite: &Sprite, index: u8) -> Sprite {
    Sprite::from_fn(sprite.width() + 2, sprite.height() + 2, |x, y| {
        let (x, y) = (x as i32 - 1, y as i32 - 1);
        let touches = || (0..9).any(|at| sprite.get(x + at % 3 - 1, y + at / 3 - 1) != 0);
        match sprite.get(x, y) {
            0 if touches() => index,
            own => own,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_border_goes_all_round_the_ink() {
        let art = |art| Sprite::from_art(art, ".#o");
        assert_eq!(bordered(&art("..#."), 2), art("..ooo. ..o#o. ..ooo."));
    }
}
