//! What the logo shows, whether it began as a title or as a picture.

use mode13h::draw::Sprite;
use mode13h::formats::Artwork;
use mode13h::vga::{Palette, Shades};

pub struct Emblem {
    /// Only an animation has more than one.
    pub frames: Vec<Sprite>,
    pub palette: Palette,
    pub slots: Shades,
    /// A picture knows its own timing, and how its colours cycle.
    pub picture: Option<Artwork>,
}

impl Emblem {
    pub fn frame_at(&self, seconds: f64) -> &Sprite {
        &self.frames[self.picture.as_ref().map_or(0, |art| art.frame_at(seconds))]
    }
}
