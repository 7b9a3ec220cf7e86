//! Stacks screens that each have their own palette into one screen with one palette.
//!
//! Each layer gets a fixed share of the 256 slots and is fitted into it from its own colours
//! alone. Reducing all the colours together would be closer, but a still layer would then flicker
//! whenever another's palette moved.
//!
//! Pixels are chosen first and coloured afterwards. A *pick* is a sheet's place and one of its
//! indices in one number, with the place in the high byte. The topmost pixel that shows then has the
//! greatest pick, and taking the greatest is work that vectorises. Here are four pixels of a row:
//!
//! ```text
//! sheet 2, the top     0       0       9       0
//! sheet 1              0       4       4       0
//! sheet 0              7       7       7       0
//! greatest pick     0x007   0x104   0x209   0x000
//! ```
//!
//! One table then turns each pick into a slot of the merged palette, however many layers there are.

use mode13h_core::draw::Reduction;
use mode13h_core::vga::{Page, Palette, Shades, WIDTH};

use super::sheet::LayerBuffer;

/// It is a power of two, with room for two full stacks in mid-transition and a clear sheet under each.
const MAX_SHEETS: usize = 32;
const SLOTS: usize = 256;

/// Scratch space for merging.
pub struct Compositor {
    /// For each sheet, the merged palette's slot for each of its indices.
    slots: Box<[[u8; SLOTS]; MAX_SHEETS]>,
    reduction: Reduction,
}

/// It is signed because every processor can take the greater of two signed 16-bit numbers.
type Pick = i16;

/// This pick loses to every one that shows, and is the bottom sheet's index 0 if nothing does.
const NOTHING: Pick = 0;

fn pick(place: usize, index: u8) -> Pick {
    (place as Pick) << 8 | Pick::from(index)
}

impl Default for Compositor {
    fn default() -> Self {
        Self { slots: Box::new([[0; SLOTS]; MAX_SHEETS]), reduction: Reduction::default() }
    }
}

impl Compositor {
    /// Index 0 is see-through in all but the first sheet.
    pub fn stack(&mut self, sheets: &[&LayerBuffer], merged: &mut LayerBuffer) {
        if let [only] = sheets {
            merged.screen.copy_from(&only.screen);
            merged.colors = only.colors;
            return only.tint.apply(&mut merged.screen.palette, 0..=u8::MAX);
        }
        self.merge_palettes([sheets, &[]], merged);
        for (y, row) in merged.screen.page.rows_mut().iter_mut().enumerate() {
            self.look_up(&topmost(sheets, 0, y), row);
        }
    }

    /// Shows the `new` stack where `mask` is below `level`, and the `old` one elsewhere. A sheet
    /// that is in both has one share of the palette.
    pub fn blend(
        &mut self,
        [old, new]: [&[&LayerBuffer]; 2],
        mask: &Page,
        level: u8,
        merged: &mut LayerBuffer,
    ) {
        self.merge_palettes([old, new], merged);
        for (y, row) in merged.screen.page.rows_mut().iter_mut().enumerate() {
            let (mut picks, new_picks) = (topmost(old, 0, y), topmost(new, old.len(), y));
            for ((pick, &new_pick), &when) in picks.iter_mut().zip(&new_picks).zip(&mask.rows()[y])
            {
                // The new stack has the later places, so its pick wins wherever it is offered.
                let offered = if when < level { new_pick } else { NOTHING };
                *pick = (*pick).max(offered);
            }
            self.look_up(&picks, row);
        }
    }

    fn merge_palettes(&mut self, stacks: [&[&LayerBuffer]; 2], merged: &mut LayerBuffer) {
        let sheets = || stacks.into_iter().flatten().copied().enumerate();
        // A sheet needs no slot for index 0 unless it is at the bottom of a stack.
        let shown = |sheet: &LayerBuffer| {
            let is_bottom =
                |stack: &&[&LayerBuffer]| stack.first().is_some_and(|s| std::ptr::eq(*s, sheet));
            usize::from(!stacks.iter().any(is_bottom))..sheet.colors.clamp(1, SLOTS)
        };
        let first_place =
            |sheet: &LayerBuffer| sheets().position(|(_, other)| std::ptr::eq(other, sheet));
        let mut needs = [0; MAX_SHEETS];
        for (place, sheet) in sheets().filter(|&(place, sheet)| first_place(sheet) == Some(place)) {
            needs[place] = shown(sheet).len();
        }
        if needs.iter().sum::<usize>() > SLOTS {
            sheets().filter(|(_, sheet)| sheet.borrows).for_each(|(place, _)| needs[place] = 0);
        }

        let shares = shares(needs);
        let base = |place: usize| shares[..place].iter().sum::<usize>();
        merged.screen.palette = Palette::default();
        merged.colors = base(MAX_SHEETS);
        let palette = &mut merged.screen.palette;
        for (place, sheet) in sheets().filter(|&(place, _)| shares[place] > 0) {
            let (base, indices) = (base(place) as u8, shown(sheet));
            let colors = &sheet.screen.palette.colors()[indices.clone()];
            let slots = self.slots[place][indices.start..].iter_mut();
            if shares[place] == colors.len() {
                palette.set(base, colors);
                slots.zip(base..=u8::MAX).for_each(|(slot, to)| *slot = to);
            } else {
                self.reduction.fit(colors, shares[place]);
                palette.set(base, self.reduction.colors());
                slots.zip(self.reduction.slots()).for_each(|(slot, to)| *slot = base + to);
            }
        }
        for (place, sheet) in sheets().filter(|&(place, _)| shares[place] == 0) {
            match first_place(sheet).filter(|&first| first != place) {
                Some(first) => self.slots[place] = self.slots[first],
                None => shown(sheet).for_each(|index| {
                    let color = sheet.screen.palette.colors()[index];
                    self.slots[place][index] =
                        palette.nearest(color, Shades::new(0, merged.colors));
                }),
            }
        }
        for (place, sheet) in sheets() {
            sheet.tint.apply(
                &mut merged.screen.palette,
                (base(place)..base(place + 1)).map(|slot| slot as u8),
            );
        }
    }

    fn look_up(&self, picks: &[Pick; WIDTH], row: &mut [u8; WIDTH]) {
        let slots = self.slots.as_flattened();
        for (pixel, &pick) in row.iter_mut().zip(picks) {
            // The remainder changes nothing, but it spares each pixel a check of the bounds.
            *pixel = slots[pick as usize % (MAX_SHEETS * SLOTS)];
        }
    }
}

/// Divides the slots evenly, with the smallest needs passing on what they don't use.
///
/// Needs of 16, 200 and 256 get 16, 120 and 120: the first takes less than its third, and the others
/// halve what is left.
fn shares(needs: [usize; MAX_SHEETS]) -> [usize; MAX_SHEETS] {
    let mut smallest_first: [usize; MAX_SHEETS] = std::array::from_fn(|sheet| sheet);
    smallest_first.sort_unstable_by_key(|&sheet| (needs[sheet], sheet));
    let (mut shares, mut free) = (needs, SLOTS);
    for (served, sheet) in smallest_first.into_iter().enumerate() {
        let still_waiting = MAX_SHEETS - served;
        shares[sheet] = needs[sheet].min(free / still_waiting);
        free -= shares[sheet];
    }
    shares
}

/// The picks that show in row `y` of a stack whose bottom sheet has `first_place`.
fn topmost(sheets: &[&LayerBuffer], first_place: usize, y: usize) -> [Pick; WIDTH] {
    let mut picks = [pick(first_place, 0); WIDTH];
    for (place, sheet) in (first_place..).zip(sheets) {
        for (best, &index) in picks.iter_mut().zip(&sheet.screen.page.rows()[y]) {
            *best = (*best).max(if index == 0 { NOTHING } else { pick(place, index) });
        }
    }
    picks
}
