//! Colour quantisation: fitting many colours into few palette slots.
//!
//! A median cut: put all colours in one box, and keep cutting the longest box in two. Cutting at
//! the middle of its length, not of its population, is what keeps the worst error small.

use std::ops::Range;

use crate::vga::Color;

/// A short list of colours that stands in for a long one. Keep it to refit without allocating.
#[derive(Clone, Debug, Default)]
pub struct Reduction {
    colors: Vec<Color>,
    slots: Vec<u8>,
    members: Vec<Member>,
    boxes: Vec<ColorBox>,
    lengths: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    levels: [u8; 3],
    place: u32,
}

#[derive(Clone, Debug)]
struct ColorBox {
    members: Range<usize>,
    low: [u8; 3],
    high: [u8; 3],
}

impl Reduction {
    /// Chooses at most `slots` colours, from 1 to 256, for `colors`. If there are no more
    /// different colours than slots, each is kept exactly.
    pub fn fit(&mut self, colors: &[Color], slots: usize) {
        let members = (0..).zip(colors).map(|(place, c)| Member { levels: c.levels(), place });
        self.members.clear();
        self.members.extend(members);
        self.boxes.clear();
        self.lengths.clear();
        if !colors.is_empty() {
            self.add_box(0..colors.len());
        }
        while self.boxes.len() < slots.min(256) && self.cut_longest() {}

        self.colors.clear();
        self.slots.resize(colors.len(), 0);
        for (slot, ColorBox { members, low, high }) in (0..=u8::MAX).zip(&self.boxes) {
            let [red, green, blue] = [0, 1, 2].map(|axis| low[axis].midpoint(high[axis]));
            self.colors.push(Color::new(red, green, blue));
            for member in &self.members[members.clone()] {
                self.slots[member.place as usize] = slot;
            }
        }
    }

    /// The chosen colours.
    #[inline]
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// Gives each colour that was fitted the place of its stand-in in [`colors`](Self::colors).
    #[inline]
    pub fn slots(&self) -> &[u8] {
        &self.slots
    }

    fn add_box(&mut self, members: Range<usize>) {
        let (mut low, mut high) = ([u8::MAX; 3], [0; 3]);
        for member in &self.members[members.clone()] {
            for axis in 0..3 {
                low[axis] = low[axis].min(member.levels[axis]);
                high[axis] = high[axis].max(member.levels[axis]);
            }
        }
        self.lengths.push((high[0] - low[0]).max(high[1] - low[1]).max(high[2] - low[2]));
        self.boxes.push(ColorBox { members, low, high });
    }

    /// Gives false when every box holds a single colour.
    fn cut_longest(&mut self) -> bool {
        let length = self.lengths.iter().copied().max().unwrap_or(0);
        let longest = self.lengths.iter().position(|&other| other == length);
        let Some(longest) = longest.filter(|_| length > 0) else { return false };
        self.lengths.swap_remove(longest);
        let ColorBox { members, low, high } = self.boxes.swap_remove(longest);
        let axis = (0..2).find(|&axis| high[axis] - low[axis] == length).unwrap_or(2);
        let middle = low[axis].midpoint(high[axis]);
        let mut cut = members.start;
        for member in members.clone() {
            let is_low = self.members[member].levels[axis] <= middle;
            self.members.swap(cut, member);
            cut += usize::from(is_low);
        }
        self.add_box(members.start..cut);
        self.add_box(cut..members.end);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vga::Palette;

    fn worst_error(colors: &[Color], slots: usize) -> u8 {
        let mut reduction = Reduction::default();
        reduction.fit(colors, slots);
        assert!(reduction.colors().len() <= slots);
        let errors = colors.iter().zip(reduction.slots()).flat_map(|(color, &slot)| {
            let stand_in = reduction.colors()[usize::from(slot)];
            color.levels().into_iter().zip(stand_in.levels()).map(|(a, b)| a.abs_diff(b))
        });
        errors.max().unwrap_or(0)
    }

    #[test]
    fn colours_that_fit_are_kept_exactly() {
        assert_eq!(worst_error(Palette::bios().colors(), 256), 0);
        assert_eq!(worst_error(&[Color::WHITE, Color::BLACK, Color::WHITE], 2), 0);
        assert_eq!(worst_error(&[], 2), 0);
    }

    #[test]
    fn a_ramp_is_cut_evenly() {
        let greys: Vec<Color> = (0..64).map(|level| Color::new(level, level, level)).collect();
        assert_eq!(worst_error(&greys, 16), 2);
    }
}
