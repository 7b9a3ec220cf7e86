//! Stacks screens that each have their own palette into one screen with one palette.
//!
//! Each layer gets a fixed share of the 256 slots and is fitted into it from its own colours
//! alone. Reducing all the colours together would be closer, but a still layer would then flicker
//! whenever another's palette moved.

use crate::draw::Reduction;
use crate::vga::{Page, Palette, Screen, WIDTH};

/// Two full stacks in mid-transition.
const MOST_SHEETS: usize = 16;

/// A screen, and how many of its colours are in use.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub screen: Screen,
    pub colors: usize,
}

/// Scratch space for merging.
pub struct Mixer {
    /// For each sheet, the merged palette's slot for each of its indices.
    slots: Box<[[u8; 256]; MOST_SHEETS]>,
    reduction: Reduction,
}

/// For each pixel of a row, a sheet's place in the high byte and one of its indices in the low.
type Picks = [i16; WIDTH];

impl Default for Mixer {
    fn default() -> Self {
        Self { slots: Box::new([[0; 256]; MOST_SHEETS]), reduction: Reduction::default() }
    }
}

impl Mixer {
    /// Index 0 is see-through in all but the first sheet.
    pub fn stack(&mut self, sheets: &[Sheet], merged: &mut Sheet) {
        if let [only] = sheets {
            merged.screen.copy_from(&only.screen);
            merged.colors = only.colors;
            return;
        }
        self.merge_palettes([sheets, &[]], merged);
        for (y, row) in merged.screen.page.rows_mut().iter_mut().enumerate() {
            self.look_up(&topmost(sheets, 0, y), row);
        }
    }

    /// Shows the `new` stack where `mask` is below `level`, and the `old` one elsewhere.
    pub fn blend(&mut self, [old, new]: [&[Sheet]; 2], mask: &Page, level: u8, merged: &mut Sheet) {
        self.merge_palettes([old, new], merged);
        for (y, row) in merged.screen.page.rows_mut().iter_mut().enumerate() {
            let (mut picks, new_picks) = (topmost(old, 0, y), topmost(new, old.len(), y));
            for ((pick, &new_pick), &when) in picks.iter_mut().zip(&new_picks).zip(&mask.rows()[y])
            {
                *pick = (*pick).max(new_pick * i16::from(when < level));
            }
            self.look_up(&picks, row);
        }
    }

    fn merge_palettes(&mut self, stacks: [&[Sheet]; 2], merged: &mut Sheet) {
        // Above the bottom, index 0 needs no slot.
        let shown = || {
            stacks.into_iter().flat_map(|stack| stack.iter().enumerate()).map(|(height, sheet)| {
                let first = height.min(1);
                (first, &sheet.screen.palette.colors()[first..sheet.colors.clamp(1, 256)])
            })
        };
        let mut needs = [0; MOST_SHEETS];
        needs.iter_mut().zip(shown()).for_each(|(need, (_, colors))| *need = colors.len());

        merged.screen.palette = Palette::default();
        merged.colors = 0;
        for (((first, colors), share), slots) in shown().zip(shares(needs)).zip(&mut *self.slots) {
            let base = merged.colors as u8;
            if share == colors.len() {
                merged.screen.palette.set(base, colors);
                slots[first..].iter_mut().zip(base..=u8::MAX).for_each(|(slot, to)| *slot = to);
            } else {
                self.reduction.fit(colors, share);
                merged.screen.palette.set(base, self.reduction.colors());
                let fitted = self.reduction.slots();
                slots[first..].iter_mut().zip(fitted).for_each(|(slot, to)| *slot = base + to);
            }
            merged.colors += share;
        }
    }

    fn look_up(&self, picks: &Picks, row: &mut [u8; WIDTH]) {
        let slots = self.slots.as_flattened();
        for (pixel, &pick) in row.iter_mut().zip(picks) {
            *pixel = slots[pick as usize % (MOST_SHEETS * 256)];
        }
    }
}

/// Divides 256 slots evenly, with the smallest needs passing on what they don't use.
fn shares(needs: [usize; MOST_SHEETS]) -> [usize; MOST_SHEETS] {
    let mut order: [usize; MOST_SHEETS] = std::array::from_fn(|sheet| sheet);
    order.sort_unstable_by_key(|&sheet| (needs[sheet], sheet));
    let (mut shares, mut free) = (needs, 256);
    for (served, sheet) in order.into_iter().enumerate() {
        shares[sheet] = needs[sheet].min(free / (MOST_SHEETS - served));
        free -= shares[sheet];
    }
    shares
}

/// What shows in row `y` of a stack: the greatest pick, since higher sheets have later places.
/// Choosing first, which vectorises, leaves one table look-up a pixel however many layers there are.
fn topmost(sheets: &[Sheet], first_place: usize, y: usize) -> Picks {
    let mut picks = [(first_place as i16) << 8; WIDTH];
    for (place, sheet) in (first_place as i16..).zip(sheets) {
        for (pick, &index) in picks.iter_mut().zip(&sheet.screen.page.rows()[y]) {
            *pick = (*pick).max(if index == 0 { 0 } else { place << 8 | i16::from(index) });
        }
    }
    picks
}
