//! Stacks screens that each have their own palette into one screen with one palette.
//!
//! Each layer gets a fixed share of the 256 slots and is fitted into it from its own colours
//! alone. Reducing all the colours together would be closer, but a still layer would then flicker
//! whenever another's palette moved.
//!
//! Pixels are chosen first and coloured afterwards. A *pick* is a buffer's place and one of its
//! indices in one number, with the place in the high byte. The topmost pixel that shows then has the
//! greatest pick, and taking the greatest is work that vectorises. Here are four pixels of a row:
//!
//! ```text
//! buffer 2, the top    0       0       9       0
//! buffer 1             0       4       4       0
//! buffer 0             7       7       7       0
//! greatest pick     0x007   0x104   0x209   0x000
//! ```
//!
//! One table then turns each pick into a slot of the merged palette, however many layers there are.

use mode13h_core::draw::Reduction;
use mode13h_core::vga::{Color, Page, Palette, Screen, Shades, Tint, WIDTH};

/// It is a power of two, with room for two full stacks in mid-transition and a clear buffer under each.
const MAX_BUFFERS: usize = 32;
const SLOTS: usize = 256;

/// Scratch space for merging.
pub struct Compositor {
    /// For each buffer, the merged palette's slot for each of its indices.
    slots: Box<[[u8; SLOTS]; MAX_BUFFERS]>,
    reduction: Reduction,
}

/// It is signed because every processor can take the greater of two signed 16-bit numbers.
type Pick = i16;

/// This pick loses to every one that shows, and is the bottom buffer's index 0 if nothing does.
const NOTHING: Pick = 0;

fn pick(place: usize, index: u8) -> Pick {
    (place as Pick) << 8 | Pick::from(index)
}

impl Default for Compositor {
    fn default() -> Self {
        Self { slots: Box::new([[0; SLOTS]; MAX_BUFFERS]), reduction: Reduction::default() }
    }
}

impl Compositor {
    /// Index 0 is see-through in all but the first buffer.
    pub fn stack(&mut self, buffers: &[&LayerBuffer], merged: &mut LayerBuffer) {
        if let [only] = buffers {
            merged.screen.copy_from(&only.screen);
            merged.colors = only.colors;
            return only.tint.apply(&mut merged.screen.palette, 0..=u8::MAX);
        }
        self.merge_palettes([buffers, &[]], merged);
        for (y, row) in merged.screen.page.rows_mut().iter_mut().enumerate() {
            self.look_up(&topmost(buffers, 0, y), row);
        }
    }

    /// Shows the `new` stack where `mask` is below `level`, and the `old` one elsewhere. A buffer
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
        let buffers = || stacks.into_iter().flatten().copied().enumerate();
        // A buffer needs no slot for index 0 unless it is at the bottom of a stack.
        let shown = |buffer: &LayerBuffer| {
            let is_bottom =
                |stack: &&[&LayerBuffer]| stack.first().is_some_and(|s| std::ptr::eq(*s, buffer));
            usize::from(!stacks.iter().any(is_bottom))..buffer.colors.clamp(1, SLOTS)
        };
        let first_place =
            |buffer: &LayerBuffer| buffers().position(|(_, other)| std::ptr::eq(other, buffer));
        let mut needs = [0; MAX_BUFFERS];
        for (place, buffer) in
            buffers().filter(|&(place, buffer)| first_place(buffer) == Some(place))
        {
            needs[place] = shown(buffer).len();
        }
        if needs.iter().sum::<usize>() > SLOTS {
            buffers().filter(|(_, buffer)| buffer.borrows).for_each(|(place, _)| needs[place] = 0);
        }

        let shares = shares(needs);
        let base = |place: usize| shares[..place].iter().sum::<usize>();
        merged.screen.palette = Palette::default();
        merged.colors = base(MAX_BUFFERS);
        let palette = &mut merged.screen.palette;
        for (place, buffer) in buffers().filter(|&(place, _)| shares[place] > 0) {
            let (base, indices) = (base(place) as u8, shown(buffer));
            let colors = &buffer.screen.palette.colors()[indices.clone()];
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
        for (place, buffer) in buffers().filter(|&(place, _)| shares[place] == 0) {
            match first_place(buffer).filter(|&first| first != place) {
                Some(first) => self.slots[place] = self.slots[first],
                None => shown(buffer).for_each(|index| {
                    let color = buffer.screen.palette.colors()[index];
                    self.slots[place][index] =
                        palette.nearest(color, Shades::new(0, merged.colors));
                }),
            }
        }
        for (place, buffer) in buffers() {
            buffer.tint.apply(
                &mut merged.screen.palette,
                (base(place)..base(place + 1)).map(|slot| slot as u8),
            );
        }
    }

    fn look_up(&self, picks: &[Pick; WIDTH], row: &mut [u8; WIDTH]) {
        let slots = self.slots.as_flattened();
        for (pixel, &pick) in row.iter_mut().zip(picks) {
            // The remainder changes nothing, but it spares each pixel a check of the bounds.
            *pixel = slots[pick as usize % (MAX_BUFFERS * SLOTS)];
        }
    }
}

/// Divides the slots evenly, with the smallest needs passing on what they don't use.
///
/// Needs of 16, 200 and 256 get 16, 120 and 120: the first takes less than its third, and the others
/// halve what is left.
fn shares(needs: [usize; MAX_BUFFERS]) -> [usize; MAX_BUFFERS] {
    let mut smallest_first: [usize; MAX_BUFFERS] = std::array::from_fn(|buffer| buffer);
    smallest_first.sort_unstable_by_key(|&buffer| (needs[buffer], buffer));
    let (mut shares, mut free) = (needs, SLOTS);
    for (served, buffer) in smallest_first.into_iter().enumerate() {
        let still_waiting = MAX_BUFFERS - served;
        shares[buffer] = needs[buffer].min(free / still_waiting);
        free -= shares[buffer];
    }
    shares
}

/// The picks that show in row `y` of a stack whose bottom buffer has `first_place`.
fn topmost(buffers: &[&LayerBuffer], first_place: usize, y: usize) -> [Pick; WIDTH] {
    let mut picks = [pick(first_place, 0); WIDTH];
    for (place, buffer) in (first_place..).zip(buffers) {
        for (best, &index) in picks.iter_mut().zip(&buffer.screen.page.rows()[y]) {
            *best = (*best).max(if index == 0 { NOTHING } else { pick(place, index) });
        }
    }
    picks
}

/// A screen, and how many of its colours are in use.
#[derive(Clone, Debug, Default)]
pub struct LayerBuffer {
    /// Its pixels and its palette.
    pub screen: Screen,
    /// How many colours it uses, from index 0.
    pub colors: usize,
    /// The compositor fades the buffer's share of the palette by this, and leaves the others alone.
    pub tint: Tint,
    /// When the palette is full, it takes the nearest of the others' colours, not a share of its own.
    pub borrows: bool,
}

impl LayerBuffer {
    /// A black buffer that will use so many colours.
    pub fn of_colors(colors: usize) -> Self {
        Self { colors, ..Self::default() }
    }

    /// Makes index 0 black and unused, for a bottom layer that won't cover the screen. Its own
    /// colour 0 moves to a new slot, or to the nearest colour if it has all 256.
    pub fn reserve_clear_slot(&mut self) {
        let Screen { page, palette } = &mut self.screen;
        let home = u8::try_from(self.colors.max(1)).ok();
        if let Some(spare) = home {
            palette[spare] = palette[0];
            self.colors = usize::from(spare) + 1;
        }
        let home = home.unwrap_or_else(|| palette.nearest(palette[0], Shades::new(1, 255)));
        page.pixels_mut()
            .iter_mut()
            .for_each(|pixel| *pixel = if *pixel == 0 { home } else { *pixel });
        palette[0] = Color::BLACK;
    }

    /// Clears pixels in an even pattern, until only `opacity` of them are left.
    pub fn dither(&mut self, opacity: f32) {
        let kept = (opacity * f32::from(LEVELS)).round() as u8;
        if kept >= LEVELS {
            return;
        }
        for (y, row) in self.screen.page.rows_mut().iter_mut().enumerate() {
            let masks: [u8; SIDE] =
                std::array::from_fn(|x| if rank(x, y) < kept { 0xFF } else { 0 });
            for pixels in row.as_chunks_mut::<SIDE>().0 {
                pixels.iter_mut().zip(masks).for_each(|(pixel, mask)| *pixel &= mask);
            }
        }
    }
}

/// The dither repeats in squares of this many pixels a side.
const SIDE: usize = 8;
const LEVELS: u8 = (SIDE * SIDE) as u8;

/// Bayer's order: each pixel to appear is as far as can be from those before it. Within any square of
/// four, opposite corners come first, and the smallest squares count for most.
fn rank(x: usize, y: usize) -> u8 {
    const CORNERS: [[u8; 2]; 2] = [[0, 2], [3, 1]];
    (0..SIDE.ilog2()).fold(0, |rank, bit| 4 * rank + CORNERS[y >> bit & 1][x >> bit & 1])
}

#[cfg(test)]
mod tests {
    use mode13h_core::vga::{Color, Page, Shades};
    use mode13h_formats::{File, builtin, load_palette};

    /// A built-in ramp over `colors` slots, shown in every row that is a multiple of `spacing`.
    use super::*;

    fn buffer(ramp: &str, colors: usize, spacing: usize) -> LayerBuffer {
        let &(name, bytes) =
            builtin::files().find(|file| file.0 == format!("palettes/{ramp}.gpl")).unwrap();
        let mut buffer = LayerBuffer { colors, ..LayerBuffer::default() };
        buffer
            .screen
            .palette
            .ramp(Shades::new(0, colors), &load_palette(&File::from_bytes(name, bytes)).unwrap());
        buffer.screen.page =
            Page::from_fn(|x, y| if y % spacing == 0 { (x % colors) as u8 } else { 0 });
        buffer
    }

    fn merged(buffers: &[LayerBuffer]) -> Vec<Color> {
        let mut merged = LayerBuffer::default();
        Compositor::default().stack(&Vec::from_iter(buffers), &mut merged);
        assert!(
            merged.screen.page.pixels().iter().all(|&index| usize::from(index) < merged.colors)
        );
        merged.screen.colors().collect()
    }

    /// The stack as it would look with no limit on colours.
    fn in_true_color(buffers: &[LayerBuffer]) -> Vec<Color> {
        let color = |pixel: usize| {
            let top = buffers
                .iter()
                .rfind(|buffer| buffer.screen.page.pixels()[pixel] != 0)
                .unwrap_or(&buffers[0]);
            top.screen.palette[top.screen.page.pixels()[pixel]]
        };
        (0..64_000).map(color).collect()
    }

    #[test]
    fn a_stack_whose_counts_fit_is_exact() {
        let buffers = [
            buffer("fire", 200, 1),
            buffer("ice", 40, 2),
            buffer("neon", 1, 1),
            buffer("gold", 15, 3),
        ];
        assert!(merged(&buffers) == in_true_color(&buffers));
    }

    #[test]
    fn a_small_layer_stays_exact_in_a_crowded_stack() {
        let buffers = [buffer("fire", 256, 1), buffer("ice", 256, 1), buffer("gold", 60, 200)];
        assert!(merged(&buffers)[1..60] == in_true_color(&buffers)[1..60]);
    }

    #[test]
    fn a_still_layer_does_not_change_while_another_fades() {
        let mut buffers = [buffer("fire", 256, 1), buffer("ice", 256, 2), buffer("neon", 256, 4)];
        let odd_rows =
            |colors: Vec<Color>| colors.chunks(320).skip(1).step_by(2).collect::<Vec<_>>().concat();
        let before = odd_rows(merged(&buffers));
        for _ in 0..12 {
            buffers[1].screen.palette.fade(Color::BLACK, 0.3);
            assert!(odd_rows(merged(&buffers)) == before);
        }
    }

    #[test]
    fn three_full_palettes_stay_close() {
        let buffers = [buffer("fire", 256, 1), buffer("ice", 256, 2), buffer("sunset", 256, 3)];
        let levels = |colors: Vec<Color>| colors.into_iter().flat_map(Color::levels);
        let errors: Vec<_> = levels(merged(&buffers))
            .zip(levels(in_true_color(&buffers)))
            .map(|(a, b)| a.abs_diff(b))
            .collect();
        assert!(errors.iter().all(|&error| error <= 3));
        assert!(errors.iter().map(|&error| usize::from(error)).sum::<usize>() <= errors.len());
    }

    #[test]
    fn a_mask_chooses_between_two_stacks() {
        let (old, new) = (
            [buffer("fire", 60, 1), buffer("ice", 60, 2)],
            [buffer("gold", 60, 3), buffer("neon", 60, 5)],
        );
        let (mask, mut blended) = (Page::from_fn(|_, y| y as u8), LayerBuffer::default());
        Compositor::default().blend([&old.each_ref(), &new.each_ref()], &mask, 50, &mut blended);
        let expected =
            [&in_true_color(&new)[..50 * 320], &in_true_color(&old)[50 * 320..]].concat();
        assert!(blended.screen.colors().eq(expected));
    }
}
