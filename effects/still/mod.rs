//! A picture, with colour cycling.
//!
//! Not one pixel changes. A painter lays a run of palette slots along the way that the water should
//! flow, and the program rotates the colours in that run: a few bytes a frame animate a whole
//! screen. Deluxe Paint moved them a slot at a time. Fading each into the next is smoother.

mod cycles;
mod valley;

use anyhow::Result;
use mode13h::effect::option::{Choice, PictureOption, Switch};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::formats::{Artwork, Fit};
use mode13h::vga::{CENTER, Color, Page, Screen, Shades};

use crate::effects::shared::scenery::contrast::is_lost_on_black;

const PICTURE: PictureOption = PictureOption::new("picture", "What to show in place of the valley");
const FIT: Choice<Fit> = Choice::new(
    "fit",
    "contain",
    &[("contain", Fit::Contain), ("cover", Fit::Cover), ("none", Fit::None)],
    "All of the picture, all of the screen, or pixel for pixel",
);
const BLEND: Switch = Switch::new("blend", true, "Whether a picture's cycling fades between steps");

pub const EFFECT: Definition = Definition::new::<Still>("still", "A picture, with colour cycling")
    .with_options(&[&PICTURE, &FIT, &BLEND]);

/// This shows through the holes of a picture that would be lost on black.
const PAPER: Color = Color::new(56, 55, 52);

enum Still {
    Valley(Page),
    Picture { art: Artwork, blend: bool, ground: Color },
}

impl Effect for Still {
    fn new(setup: &Setup) -> Result<Self> {
        let Some(picture) = setup.get(&PICTURE)? else { return Ok(Self::Valley(valley::paint())) };
        // With nothing beneath, a picture that needs all 256 slots may have the mask's too.
        let shades = Shades::new(u8::from(!setup.is_bottom()), 256);
        let art = picture.animated_in_box(setup.view(), setup.get(&FIT)?, shades);
        let ground = if setup.is_bottom() && is_lost_on_black(&art) { PAPER } else { Color::BLACK };
        Ok(Self::Picture { art, blend: setup.get(&BLEND)?, ground })
    }

    fn color_count(&self) -> usize {
        match self {
            Self::Valley(_) => cycles::COLORS,
            Self::Picture { art, .. } => art.end(),
        }
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        match self {
            Self::Valley(page) => {
                screen.page.copy_from(page);
                cycles::set_colors(&mut screen.palette, clock.seconds());
            }
            Self::Picture { art, blend, ground } => {
                art.draw_at(&mut screen.page, CENTER, clock.seconds());
                screen.palette[0] = *ground;
                let set = if *blend { Artwork::set_colors } else { Artwork::set_stepped_colors };
                set(art, &mut screen.palette, clock.seconds());
            }
        }
    }
}
