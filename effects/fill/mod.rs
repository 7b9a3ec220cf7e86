//! A plain background: the palette from top to bottom.
//!
//! Each row is one index, so the picture is only as smooth as the palette. Six bits give a channel
//! 64 levels, and so 64 shades are enough for a gradient between two colours to miss none of them.

use anyhow::Result;
use mode13h::effect::option::PaletteOption;
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::vga::{CENTER, Page, Ramp, Screen, Shades};

const PALETTE: PaletteOption = PaletteOption::new(
    "palette",
    "#0a0a2a,#3a1c71,#d76d77,#ffaf7b",
    "From top to bottom; one colour is flat",
);

pub const EFFECT: Definition =
    Definition::new::<Fill>("fill", "A gradient, or one flat colour").with_options(&[&PALETTE]);

/// Each step from one of the palette's colours to the next gets this many shades.
const SHADES_A_STEP: usize = 64;
/// That leaves room for what stands in front.
const MAX_SHADES: usize = 128;

struct Fill {
    page: Page,
    shades: Shades,
    ramp: Ramp,
}

impl Effect for Fill {
    fn new(setup: &Setup) -> Result<Self> {
        let ramp = setup.get(&PALETTE)?;
        let steps = ramp.stops().len().saturating_sub(1);
        // Index 0 is left out, since it would be see-through in a stack.
        let shades = Shades::new(1, (steps * SHADES_A_STEP).min(MAX_SHADES));
        let rows = setup.view().y;
        let top = (CENTER.y - rows / 2.0).floor();
        let page = Page::from_fn(|_, y| shades.at((y as f32 - top) / (rows - 1.0)));
        Ok(Self { page, shades, ramp })
    }

    fn color_count(&self) -> usize {
        self.shades.end()
    }

    fn draw(&mut self, screen: &mut Screen, _: &Clock) {
        screen.palette.ramp(self.shades, &self.ramp);
        screen.page.copy_from(&self.page);
    }
}
