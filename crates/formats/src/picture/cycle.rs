//! Colour cycling: the pixels stay, and ranges of the palette rotate.

use mode13h_core::vga::{Color, Palette, Shades};

/// A range of the palette, both ends included, whose colours move up, or down if the rate is
/// negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    pub low: u8,
    pub high: u8,
    pub steps_per_second: f64,
}

impl Cycle {
    pub fn covers(&self, index: u8) -> bool {
        (self.low..=self.high).contains(&index)
    }

    /// Rotates the range to where it is after `seconds`. With `blend`, colours fade from each step
    /// to the next.
    pub fn turn(&self, palette: &mut Palette, seconds: f64, blend: bool) {
        let range = Shades::new(self.low, usize::from(self.high - self.low) + 1);
        let steps = seconds * self.steps_per_second;
        let whole = if blend { steps.floor() } else { steps.trunc() };
        palette.rotate(range, whole as i64);
        if blend {
            let mut below: Color = palette[self.high];
            for index in range.indices() {
                let between = palette[index].mix(below, (steps - whole) as f32);
                below = std::mem::replace(&mut palette[index], between);
            }
        }
    }
}
