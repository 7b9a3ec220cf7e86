//! What the logo shows, whether it began as a title or as a picture.

use mode13h::draw::Sprite;
use mode13h::formats::FittedPicture;
use mode13h::vga::{Color, Palette, Shades};

pub struct Emblem {
    /// Only an animation has more than one.
    pub frames: Vec<Sprite>,
    pub palette: Palette,
    pub slots: Shades,
    /// A picture knows its own timing, and how its colours cycle.
    pub picture: Option<FittedPicture>,
}

impl Emblem {
    pub fn set_colors(&self, palette: &mut Palette, seconds: f64) {
        palette.clone_from(&self.palette);
        if let Some(art) = &self.picture {
            art.set_colors(palette, seconds);
        }
    }

    /// The index that comes nearest to white.
    pub fn white(&self) -> u8 {
        self.palette.nearest(Color::WHITE, self.slots)
    }

    pub fn frame_at(&self, seconds: f64) -> &Sprite {
        &self.frames[self.picture.as_ref().map_or(0, |art| art.frame_at(seconds))]
    }
}
