//! The palette, which has to hold the room's colours in every light and through every tint.

use anyhow::Result;
use mode13h::effect::Setup;
use mode13h::vga::{Color, Palette, Shades};

use super::options::PALETTE;
use crate::shared::surface::skin::{palette_for, shades_of};
use crate::shared::surface::textures;
use crate::shared::text::subtitle::INK;

pub struct Colors {
    /// These are the colours of the room's textures.
    pub texels: Vec<Color>,
    pub palette: Palette,
    pub slots: Shades,
}

/// Over another effect it takes fewer slots, to leave some for that.
pub fn slots(setup: &Setup) -> Shades {
    INK.then(if setup.is_bottom() { 256 } else { 100 })
}

impl Colors {
    /// `through` gives the colour that a tint makes of another.
    pub fn new(setup: &Setup, tints: &[Color], through: fn(Color, Color) -> Color) -> Result<Self> {
        let texels = textures::colors(&setup.get(&PALETTE)?, &setup.palette("chrome")?);
        let tinted = tints.iter().flat_map(|&tint| texels.iter().map(move |&c| through(tint, c)));
        let slots = slots(setup);
        let palette = palette_for(tints, shades_of(&texels).chain(tinted), slots);
        Ok(Self { texels, palette, slots })
    }
}
