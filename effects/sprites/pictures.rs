//! A user's own ship and background, and the palette slots that they get.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::draw::Sprite;
use mode13h::effect::Setup;
use mode13h::formats::{Fit, FittedPicture};
use mode13h::vga::{CENTER, Screen, Shades};

use super::options::{PICTURE, SPRITE};
use super::{art, scenery};

/// A user's ship is shrunk to fit in this many pixels.
const SHIP_ROOM: Vec2 = vec2(150.0, 100.0);
/// Beside a user's background, a user's ship gets this many colours.
const SHIP_COLORS: usize = 64;
const ALL_THAT_ARE_LEFT: usize = 256;

pub struct Pictures {
    ship: Option<FittedPicture>,
    background: Option<FittedPicture>,
    /// The effect's own art has these slots.
    taken: Shades,
}

impl Pictures {
    pub fn new(setup: &Setup, has_world: bool) -> Result<Self> {
        let picture = setup.get(&PICTURE)?.filter(|_| setup.is_bottom());
        let taken = if has_world { scenery::SLOTS } else { art::SLOTS };
        let shades = taken.then(if picture.is_some() { SHIP_COLORS } else { ALL_THAT_ARE_LEFT });
        let ship = (setup.get(&SPRITE)?).map(|ship| {
            ship.trimmed_for(SHIP_ROOM).animated_in_box(SHIP_ROOM, Fit::Shrink, shades)
        });
        let first_left = ship.as_ref().map_or(taken.end(), FittedPicture::end) as u8;
        let rest = Shades::new(first_left, ALL_THAT_ARE_LEFT);
        let background = picture.map(|own| own.animated_in_box(2.0 * CENTER, Fit::Cover, rest));
        Ok(Self { ship, background, taken })
    }

    pub fn color_count(&self) -> usize {
        self.background.as_ref().or(self.ship.as_ref()).map_or(self.taken.end(), FittedPicture::end)
    }

    pub fn ship(&self, seconds: f64) -> Option<&Sprite> {
        self.ship.as_ref().map(|ship| &ship.frames()[ship.frame_at(seconds)])
    }

    /// Draws the background, and sets the colours of both.
    pub fn draw(&self, screen: &mut Screen, seconds: f64) {
        if let Some(background) = &self.background {
            background.draw_at(&mut screen.page, CENTER, seconds);
        }
        for art in self.ship.iter().chain(&self.background) {
            art.set_colors(&mut screen.palette, seconds);
        }
    }
}
