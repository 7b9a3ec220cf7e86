//! The steps of `--explain`.

use mode13h::vga::Page;

use super::{BODY, Bar, THICKNESS};
use crate::shared::stages::stages;

stages! {
    captions_on_top = false;
    Flat: "A bar is only a run of rows, each filled from side to side with one index.",
    Rod: "Give each row its own shade: dark at the edges, with a thin highlight. The stripe turns \
        to metal.",
    Swinging: "Move bars by the sine of an angle, each a little behind the last. They cross, but \
        blue is always on top."
        with "y=80 speed=0.4",
    Circling: "Let the angle's cosine say how near a bar is. Draw from far to near, the far ones \
        thin and dim, and they circle."
        with "y=80 speed=0.4",
    Slices: "For upright bars, draw one short slice of a rod in each row, swayed by two sines."
        with "kind=vertical",
    Trails: "Now start each row as a copy of the row above. Nothing is erased, so every slice \
        trails down as a bar."
        with "kind=vertical",
    Whole: "Stand those between the far bars and the near ones, and slide a gleam along each rod.",
}

/// The first steps hold one bar still at this row, with this radius.
const CLOSE_UP: (f32, f32) = (80.0, 30.0);

/// Draws plain bars, which have no depth until they circle.
pub fn draw(page: &mut Page, stage: Stage, bars: &mut [Bar]) {
    if stage <= Stage::Rod {
        let Some(first) = bars.first() else { return };
        let bar = Bar { y: CLOSE_UP.0, radius: CLOSE_UP.1, light: 1.0, ..*first };
        match stage {
            Stage::Flat => {
                bar.rows().for_each(|(y, _)| page.rows_mut()[y].fill(bar.shades.at(BODY)))
            }
            _ => bar.draw(page),
        }
    } else if stage == Stage::Swinging {
        bars.iter().for_each(|bar| Bar { radius: THICKNESS / 2.0, light: 1.0, ..*bar }.draw(page));
    } else {
        bars.sort_unstable_by(|a, b| a.nearness.total_cmp(&b.nearness));
        bars.iter().for_each(|bar| bar.draw(page));
    }
}
