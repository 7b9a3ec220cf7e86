//! The catalogue. To add an effect, write its file and give it a line here.

use mode13h::effect::Catalogue;
use mode13h::formats::FileKind;

mod blends;
mod glenz;
mod logo;
mod rod;
mod shared;
mod solid;
mod specimen;
mod starfield;
mod still;
mod swatches;
#[cfg(test)]
mod tests;

pub const CATALOGUE: Catalogue = Catalogue::new(&[
    // Space steps through them in this order.
    starfield::EFFECT,
    solid::EFFECT,
    glenz::EFFECT,
    rod::EFFECT,
    blends::EFFECT,
    logo::EFFECT,
    still::EFFECT,
    specimen::EFFECT,
    swatches::EFFECT,
])
.with_viewers(&[
    (FileKind::Picture, "still"),
    (FileKind::Model, "solid"),
    (FileKind::Palette, "swatches"),
    (FileKind::Font, "specimen"),
])
.with_aliases(&[("stars", &["starfield"])]);
