//! Makes the logo to fit its place, and at other sizes too if it is going to zoom.
//!
//! Stretching one picture would give blocks when it grew and lose its border when it shrank. With a
//! few sizes to choose from, no frame has to stretch one by much.

use anyhow::Result;
use mode13h::effect::Setup;
use mode13h::effect::option::{SIZE, Y};
use mode13h::vga::{CENTER, HEIGHT};

use super::cast::Cast;
use super::{picture, scenery, title};
use crate::shared::options::{BOX_HEIGHT, LARGEST_SIZE};

/// However near the top or the bottom it is, a logo may take this many rows of the whole screen.
const FEWEST_ROWS: f32 = 48.0;
/// A logo that zooms is also made at these multiples of its size. A picture takes longer to make.
const TITLE_STEPS: [f32; 5] = [0.5, 0.7, 1.25, 1.8, 2.8];
const PICTURE_STEPS: [f32; 3] = [0.5, 1.4, 2.4];
/// Enlarging by this little is better than shrinking the next size up.
const SLIGHT: f32 = 1.04;

pub struct Sizes {
    /// The smallest comes first.
    casts: Vec<Cast>,
    /// How many rows the logo was moved down, to keep it whole.
    pub nudge: f32,
}

impl Sizes {
    pub fn new(setup: &Setup, has_glint: bool) -> Result<Self> {
        let (y, size, view) = (setup.get(&Y)?, setup.size()?, setup.view());
        // Near the top or the bottom the logo shrinks to stay whole. If its size was given, that
        // is kept, and the logo moves in from the edge instead.
        let to_edge = view.y / 2.0 - (y - CENTER.y).abs();
        let is_sized = setup.is_given(&SIZE);
        let fewest = FEWEST_ROWS * (view.y / HEIGHT as f32).sqrt();
        let rows = if is_sized { view.y } else { (2.0 * to_edge).max(fewest) };
        let rows = rows.min(view.y * setup.get(&BOX_HEIGHT)?);
        let colors = 255 - if setup.is_bottom() { scenery::FEWEST_COLORS } else { 0 };
        let cast = |step: f32| -> Result<Cast> {
            let emblem = match picture::emblem(setup, rows, size * step, colors)? {
                Some(emblem) => emblem,
                None => title::emblem(setup, rows, size, step)?,
            };
            Ok(Cast::new(size * step, emblem, has_glint))
        };

        let own = cast(1.0)?;
        let reach = own.emblem.frames[0].size().y / 2.0;
        let play = view.y / 2.0 - reach;
        let is_moved_in = (is_sized && to_edge > 0.0 || view.y < HEIGHT as f32)
            && play >= 0.0
            && !setup.moves(&Y);
        let nudge = if is_moved_in { y.clamp(CENTER.y - play, CENTER.y + play) - y } else { 0.0 };
        let steps: &[f32] = match &own.emblem {
            // An animation's frames would take too much memory at every size.
            emblem if !setup.moves(&SIZE) || emblem.frames.len() > 1 => &[],
            emblem if emblem.picture.is_some() => &PICTURE_STEPS,
            _ => &TITLE_STEPS,
        };
        let others =
            steps.iter().filter(|&&step| size * step <= LARGEST_SIZE).map(|&step| cast(step));
        let mut casts = others.chain([Ok(own)]).collect::<Result<Vec<_>>>()?;
        casts.sort_by(|a, b| a.size.total_cmp(&b.size));
        Ok(Self { casts, nudge })
    }

    pub fn nearest(&self, size: f32) -> &Cast {
        let too_small = self.casts.partition_point(|cast| cast.size * SLIGHT < size);
        &self.casts[too_small.min(self.casts.len() - 1)]
    }

    /// How many palette slots the most colourful size needs, after index 0.
    pub fn colors(&self) -> usize {
        self.casts.iter().map(|cast| cast.emblem.slots.count()).max().unwrap_or(1)
    }
}
