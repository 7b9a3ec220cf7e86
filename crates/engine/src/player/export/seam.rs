//! Hides the jump where an export repeats.
//!
//! A second copy of the show runs one export's length away from the first, and near the seam one
//! dissolves into the other. Both keep moving, so the step from the last frame to the first is an
//! ordinary step of the show.
//!
//! The dissolve fills the last frames, and leads in with the moments before `--start`. The show has
//! none before 0. A lone part then has the rest of its dissolve in the first frames instead; a
//! reel, which shouldn't open on its ending, dissolves into its first picture.

use anyhow::Result;

use super::Export;
use crate::player::SessionCore;
use crate::reel::{Blend, Compositor, LayerBuffer, Transition};

/// The crossfade from an export's end to its beginning.
pub struct Seam {
    export: Export,
    /// How many frames of the dissolve are at the end of the export, and how many at its beginning.
    closing: u64,
    opening: u64,
    twin: SessionCore,
    compositor: Compositor,
    mixed: LayerBuffer,
    clear: LayerBuffer,
}

impl Seam {
    /// `session` is the show that is being exported, before its first frame.
    pub fn new(export: Export, session: &SessionCore) -> Self {
        let length = u64::from(export.fps).min(export.frames().div_ceil(3));
        let has_lead_in = |frames: &u64| export.span(*frames) <= export.start;
        let closing = if session.reel().is_lone() {
            (0..=length).rfind(has_lead_in).unwrap_or(0)
        } else {
            length
        };
        Self {
            export,
            closing,
            opening: length - closing,
            twin: session.twin(),
            compositor: Compositor::default(),
            mixed: LayerBuffer::default(),
            clear: LayerBuffer::of_colors(1),
        }
    }

    /// What a frame shows in place of `buffer`.
    pub fn hide<'a>(&'a mut self, frame: u64, buffer: &'a LayerBuffer) -> Result<&'a LayerBuffer> {
        let Self { export, closing, opening, .. } = *self;
        let left = export.frames() - frame;
        let (step, time) = if frame < opening {
            (closing + frame, export.time_of(export.frames() + frame))
        } else if left <= closing {
            (closing - left, export.start - export.span(left))
        } else {
            return Ok(buffer);
        };
        let is_transparent = self.twin.reel().is_transparent();
        self.twin.seek(time);
        let twin = self.twin.render()?;
        let [old, new] = if frame < opening { [twin, buffer] } else { [buffer, twin] };
        // The frames on either side of the seam are pure, unless the dissolve straddles it.
        let progress = (step + u64::from(closing > 0)) as f32 / (closing + opening) as f32;
        match Transition::Dissolve.blend(progress) {
            Blend::Old(..) => return Ok(old),
            Blend::New(..) => return Ok(new),
            // Sharing a palette, they needn't each give up half of it.
            Blend::Both(mask, level) if old.screen.palette == new.screen.palette => {
                self.mixed.screen.copy_from(&old.screen);
                let incoming = new.screen.page.pixels().iter().zip(mask.pixels());
                for (pixel, (&new, &when)) in
                    self.mixed.screen.page.pixels_mut().iter_mut().zip(incoming)
                {
                    *pixel = if when < level { new } else { *pixel };
                }
            }
            Blend::Both(mask, level) => {
                // A buffer beneath both keeps index 0 clear.
                let stacks = [old, new].map(|buffer| [&self.clear, buffer]);
                let stacks = stacks.each_ref().map(|stack| &stack[usize::from(!is_transparent)..]);
                self.compositor.blend(stacks, mask, level, &mut self.mixed);
            }
        }
        Ok(&self.mixed)
    }
}
