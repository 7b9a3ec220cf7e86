//! The DAC's table of 256 colours.

use std::ops::{Index, IndexMut};

use super::{Color, Ramp, Shades};

/// The colour of each index; all black by default. Set one with `palette[index] = color`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette([Color; 256]);

impl Default for Palette {
    fn default() -> Self {
        Self([Color::BLACK; 256])
    }
}

impl Palette {
    /// Every colour, in order.
    pub fn colors(&self) -> &[Color; 256] {
        &self.0
    }

    /// Copies `colors` in, starting at `first`, as far as they fit.
    pub fn set(&mut self, first: u8, colors: &[Color]) {
        for (slot, &color) in self.0[usize::from(first)..].iter_mut().zip(colors) {
            *slot = color;
        }
    }

    /// Spreads a whole ramp over a run of slots.
    pub fn ramp(&mut self, shades: Shades, ramp: &Ramp) {
        self.fill(shades, |t| ramp.at(t));
    }

    /// Colours a run of slots by a function of how far along each is, from 0 to 1.
    pub fn fill(&mut self, shades: Shades, mut color: impl FnMut(f32) -> Color) {
        let steps = (shades.count() - 1).max(1) as f32;
        for (step, slot) in self.run(shades).iter_mut().enumerate() {
            *slot = color(step as f32 / steps);
        }
    }

    /// Moves every colour `amount` of the way, from 0 to 1, toward `target`.
    pub fn fade(&mut self, target: Color, amount: f32) {
        for color in &mut self.0 {
            *color = color.mix(target, amount);
        }
    }

    /// Colour cycling: moves a run's colours up by `steps` slots, wrapping around.
    pub fn rotate(&mut self, shades: Shades, steps: i64) {
        self.run(shades).rotate_right(steps.rem_euclid(shades.count() as i64) as usize);
    }

    /// The slot in `among` whose colour looks most like `color`.
    pub fn nearest(&self, color: Color, among: Shades) -> u8 {
        among.indices().min_by_key(|&index| self[index].distance(color)).unwrap_or(among.first())
    }

    fn run(&mut self, shades: Shades) -> &mut [Color] {
        &mut self.0[usize::from(shades.first())..shades.end()]
    }
}

impl Index<u8> for Palette {
    type Output = Color;

    #[inline]
    fn index(&self, index: u8) -> &Color {
        &self.0[usize::from(index)]
    }
}

impl IndexMut<u8> for Palette {
    #[inline]
    fn index_mut(&mut self, index: u8) -> &mut Color {
        &mut self.0[usize::from(index)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUN: Shades = Shades::new(10, 4);

    fn greys() -> Palette {
        let mut palette = Palette::default();
        palette.ramp(RUN, &Ramp::new([Color::BLACK, Color::WHITE]));
        palette
    }

    fn reds(palette: &Palette) -> Vec<u8> {
        (9..=14).map(|index| palette[index].red.level()).collect()
    }

    #[test]
    fn a_ramp_fills_only_its_run() {
        assert_eq!(reds(&greys()), [0, 0, 21, 42, 63, 0]);
        assert_eq!(greys().nearest(Color::new(40, 45, 38), RUN), 12);
    }

    #[test]
    fn rotation_wraps_both_ways() {
        let mut palette = greys();
        palette.rotate(RUN, 1);
        assert_eq!(reds(&palette), [0, 63, 0, 21, 42, 0]);
        palette.rotate(RUN, -5);
        assert_eq!(palette, greys());
    }

    #[test]
    fn fades_reach_their_target() {
        let mut palette = greys();
        palette.fade(Color::WHITE, 1.0 / 3.0);
        assert_eq!(reds(&palette), [21, 21, 35, 49, 63, 21]);
        palette.fade(Color::BLACK, 1.0);
        assert_eq!(palette, Palette::default());
    }
}
