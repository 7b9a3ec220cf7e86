//! A rotozoomer: an endless tiled picture that turns and zooms.
//!
//! Turning each texel on to the screen would leave holes. So the question is asked backward: which
//! texel does this pixel show? One pixel to the right is always the same step across the picture,
//! and so is one pixel down, which leaves an addition for each pixel. From far away that step
//! skips texels and they would sparkle, so smaller copies of the picture stand in.
//!
//! This is also how an effect takes a user's picture: declare a `PictureOption`, ask for the
//! picture in the size and the slots that there is room for, and have art of your own for `None`.

mod tile;

use anyhow::Result;
use glam::{Affine2, Vec2, vec2};
use mode13h::draw::{Texture, textured_page};
use mode13h::effect::option::PictureOption;
use mode13h::effect::{Clock, Definition, Dial, Effect, Setup};
use mode13h::formats::{Artwork, Fit};
use mode13h::math::{cos, exp, phase, smoothstep, spin, wave};
use mode13h::vga::{CENTER, Color, PIXEL_ASPECT, Screen, Shades};
use tile::{SIDE, tile};

use crate::effects::shared::options::{ACCENT, FONT, LIGHT, SIZE, SPEED, TITLE};
use crate::effects::shared::surface::inlay::{self, PALETTE};

/// Takes a pixel to its place on the picture, where `target` is in the middle of the screen and one
/// copy looks as large as `extent`. The steps happen from the bottom up.
fn pixel_to_picture(target: Vec2, extent: Vec2, angle: f32) -> Affine2 {
    Affine2::from_translation(target)
        * Affine2::from_scale(1.0 / extent)
        * Affine2::from_angle(angle)
        * Affine2::from_scale(vec2(1.0, PIXEL_ASPECT))
        * Affine2::from_translation(-CENTER)
}

const PICTURE: PictureOption = PictureOption::new("picture", "A picture in place of the tile");

pub const EFFECT: Definition = Definition::new::<Rotozoom>(
    "rotozoom",
    "An endless tile, or your picture, turning and zooming",
)
.with_options(&[&PICTURE, &TITLE, &FONT, &PALETTE, &ACCENT, &LIGHT, &SPEED, &SIZE]);

/// Half of the palette is left for what is stacked on top.
const PICTURE_SLOTS: Shades = Shades::new(1, 127);
/// One close-up comes this long after the last.
const SECONDS: f64 = 12.0;

struct Rotozoom {
    texture: Texture,
    colors: Vec<Color>,
    /// The picture is kept because its colours may cycle.
    art: Option<Artwork>,
    /// How large one copy looks before any zoom, in pixel widths.
    extent: Vec2,
    size: Dial,
    light: Dial,
    speed: Dial,
}

impl Effect for Rotozoom {
    fn new(setup: &Setup) -> Result<Self> {
        let art =
            setup.get(&PICTURE)?.map(|picture| picture.on_screen(Fit::Contain, PICTURE_SLOTS));
        let (sprite, colors, extent) = match &art {
            Some(art) => {
                // Index 0 is where the picture is transparent. It shows only at the bottom.
                let colors = [&[setup.get(&PALETTE)?.at(0.2)], art.colors()].concat();
                (art.sprite().clone(), colors, art.sprite().size() * vec2(1.0, PIXEL_ASPECT))
            }
            None => (tile(setup)?, inlay::colors(setup)?, Vec2::splat(SIDE as f32)),
        };
        Ok(Self {
            texture: Texture::new(sprite).with_masked_mipmaps(&colors),
            colors,
            art,
            extent,
            size: setup.dial(&SIZE)?,
            light: setup.dial(&LIGHT)?,
            speed: setup.dial(&SPEED)?,
        })
    }

    fn color_count(&self) -> usize {
        self.colors.len()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = self.speed.integral(clock);
        // The eye judges zoom by ratios, so it is the zoom's logarithm that swings.
        let zoom = exp(0.85 * cos(spin(time, SECONDS)) - 0.62 + 0.012 * wave(clock.beat(), 2.0));
        // Each close-up is of an upright copy, a few along from the last.
        let lap = phase(time, SECONDS);
        let along = smoothstep(0.0, 1.0, lap);
        let angle = std::f32::consts::TAU * along + 0.2 * wave(time - 0.6, SECONDS / 2.0);
        let target = 0.5 + vec2(3.0, 1.0) * smoothstep(0.05, 0.95, lap) + 0.04 * wave(time, 5.0);

        let mapping = pixel_to_picture(target, self.extent * self.size.at(clock) * zoom, angle);
        textured_page(&mut screen.page, &self.texture, mapping);

        screen.palette.set(0, &self.colors);
        if let Some(art) = &self.art {
            art.set_colors(&mut screen.palette, clock.seconds());
        }
        screen.palette.fade(Color::BLACK, 1.0 - self.light.at(clock));
    }
}
