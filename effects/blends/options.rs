//! What can be chosen, by an option or by a key.

use anyhow::Result;
use mode13h::effect::option::{AnyOption, Choice, PaletteOption, PictureOption, Switch};
use mode13h::effect::{Clock, Key, Setup};
use mode13h::math::Step;

use super::blend::{BLENDS, Blend};
use crate::shared::options::{PITCH, SPEED, YAW};
use crate::shared::text::subtitle::CAPTION;

const BLEND: Choice<Option<Blend>> = Choice::new("blend", "auto", BLENDS, "How the pane is drawn");
const MIPMAPS: Switch = Switch::new("mipmaps", true, "Smaller copies of textures for the distance");
pub const PICTURE: PictureOption =
    PictureOption::new("picture", "A picture of your own for the pane");
pub const PALETTE: PaletteOption = PaletteOption::new("palette", "copper", "The bricks' colours");

pub const ALL: &[&dyn AnyOption] =
    &[&BLEND, &MIPMAPS, &PICTURE, &PALETTE, &CAPTION, &SPEED, &YAW, &PITCH];
pub const KEYS: &[(char, &str)] = &[('b', "next way to draw the pane"), ('i', "mipmaps on or off")];

/// The tour spends this many seconds on each blend.
const STOP: f64 = 3.0;

/// The choices that keys can change.
pub struct Switches {
    /// Until a blend is chosen, they are all shown in turn.
    blend: Option<Blend>,
    pub has_mipmaps: bool,
}

impl Switches {
    pub fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { blend: setup.get(&BLEND)?, has_mipmaps: setup.get(&MIPMAPS)? })
    }

    pub fn press(&mut self, keys: &[Key], clock: &Clock) {
        for key in keys {
            match key {
                Key::Char('b') => self.blend = Some(self.blend(clock).next()),
                Key::Char('i') => self.has_mipmaps ^= true,
                _ => {}
            }
        }
    }

    pub fn blend(&self, clock: &Clock) -> Blend {
        let stop = Step::at(clock.seconds(), STOP, 0.0).count();
        self.blend.unwrap_or(Blend::TOUR[stop % Blend::TOUR.len()])
    }
}
