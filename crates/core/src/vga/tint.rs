//! Fades, as palette work.

use crate::vga::{Color, Palette};

/// A fade of some `amount`, from 0 to 1, toward a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    pub color: Color,
    pub amount: f32,
}

impl Tint {
    pub const NONE: Self = Self { color: Color::BLACK, amount: 0.0 };

    /// 0 is black, 1 is no change, and 2 is white.
    pub fn of_exposure(exposure: f32) -> Self {
        let color = if exposure < 1.0 { Color::BLACK } else { Color::WHITE };
        Self { color, amount: (exposure - 1.0).abs() }
    }

    pub fn apply(self, palette: &mut Palette, slots: impl Iterator<Item = u8>) {
        if self.amount > 0.0 {
            slots.for_each(|slot| palette[slot] = palette[slot].mix(self.color, self.amount));
        }
    }
}

impl Default for Tint {
    fn default() -> Self {
        Self::NONE
    }
}
