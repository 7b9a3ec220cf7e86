//! A rotozoomer: an endless tiled picture that turns and zooms.
//!
//! Turning each texel on to the screen would leave holes. So the question is asked backward: which
//! texel does this pixel show? One pixel to the right is always the same step across the picture,
//! and so is one pixel down, which leaves an addition for each pixel. From far away that step
//! skips texels and they would sparkle, so smaller copies of the picture stand in.
//!
//! This is also how an effect takes a user's picture: declare a `PictureOption`, ask for the
//! picture in the size and the slots that there is room for, and have art of your own for `None`.

use anyhow::Result;
use glam::{Affine2, Vec2, vec2};
use mode13h::draw::{Sprite, Texture, textured_page};
use mode13h::effect::option::{PictureOption, SIZE};
use mode13h::effect::{Clock, Definition, Effect, Setup};
use mode13h::formats::{Artwork, Fit};
use mode13h::math::{cos, exp, phase, smoothstep, spin, wave};
use mode13h::vga::{CENTER, Color, PIXEL_ASPECT, Screen, Shades};

use crate::effects::shared::options::{ACCENT, FONT, LIGHT, SPEED, TITLE};
use crate::effects::shared::surface::inlay::{self, PALETTE, Spot};
use crate::effects::shared::text::silhouette;

const PICTURE: PictureOption = PictureOption::new("picture", "A picture in place of the tile");

pub const EFFECT: Definition = Definition::new::<Rotozoom>(
    "rotozoom",
    "An endless tile, or your picture, turning and zooming",
)
.with_options(&[&PICTURE, &TITLE, &FONT, &PALETTE, &ACCENT, &LIGHT, &SPEED, &SIZE]);

/// Half of the palette is left for what is stacked on top.
const PICTURE_SLOTS: Shades = Shades::new(1, 127);
/// The tile's side, in texels.
const SIDE: usize = 256;
/// From one close-up to the next.
const SECONDS: f64 = 12.0;

struct Rotozoom {
    texture: Texture,
    colors: Vec<Color>,
    /// Kept because its colours may cycle.
    art: Option<Artwork>,
    /// How large one copy looks before any zoom, in pixel widths.
    extent: Vec2,
    light: f32,
    speed: f64,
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
            extent: extent * setup.size()?,
            light: setup.get(&LIGHT)?,
            speed: setup.get(&SPEED)?.into(),
        })
    }

    fn color_count(&self) -> usize {
        self.colors.len()
    }

    fn draw(&mut self, screen: &mut Screen, clock: &Clock) {
        let time = clock.seconds() * self.speed;
        // The eye judges zoom by ratios, so it is the zoom's logarithm that swings.
        let zoom = exp(0.85 * cos(spin(time, SECONDS)) - 0.62 + 0.012 * wave(clock.beat(), 2.0));
        // Each close-up is of an upright copy, a few along from the last.
        let lap = phase(time, SECONDS);
        let along = smoothstep(0.0, 1.0, lap);
        let angle = std::f32::consts::TAU * along + 0.2 * wave(time - 0.6, SECONDS / 2.0);
        let target = 0.5 + vec2(3.0, 1.0) * smoothstep(0.05, 0.95, lap) + 0.04 * wave(time, 5.0);

        // From a pixel to a place on the picture; read it from the bottom up.
        let mapping = Affine2::from_translation(target)
            * Affine2::from_scale(1.0 / (self.extent * zoom))
            * Affine2::from_angle(angle)
            * Affine2::from_scale(vec2(1.0, PIXEL_ASPECT))
            * Affine2::from_translation(-CENTER);
        textured_page(&mut screen.page, &self.texture, mapping);

        screen.palette.set(0, &self.colors);
        if let Some(art) = &self.art {
            art.set_colors(&mut screen.palette, clock.seconds());
        }
        screen.palette.fade(Color::BLACK, 1.0 - self.light);
    }
}

/// The title on a medal, in a star of eight points. A jewel lies where four tiles meet.
fn tile(setup: &Setup) -> Result<Sprite> {
    let title = silhouette::title(&*setup.get(&FONT)?, &setup.get(&TITLE)?, vec2(112.0, 76.0));
    // A rounded wire that is `width` texels to each side of where `off` is 0.
    let wire = |off: f32, width: f32| Spot::trim(0.68, 0.075 * (width - off * off / width));
    Ok(inlay::carve(SIDE, SIDE, |at| {
        let (out, folded) = (at.length(), at.abs());
        let diagonal = folded.element_sum() * std::f32::consts::FRAC_1_SQRT_2;
        // Two squares, one turned by an eighth. It is negative inside.
        let star = folded.max_element().min(diagonal) - 88.0;
        let bed = -0.045 * star;
        let to_corner = SIDE as f32 / 2.0 - folded;
        let jewel = to_corner.element_sum();
        let ink = inlay::inked(&title, at);
        match () {
            () if ink > 0.4 => Spot::trim(0.78 - at.y / 260.0, 0.3 * ink),
            () if out < 70.0 => Spot::ground(0.2 - 0.16 * smoothstep(30.0, 72.0, out), 0.1 * ink),
            () if out < 78.0 => {
                let wire = wire(out - 74.0, 4.0);
                Spot { height: wire.height + bed * smoothstep(70.0, 78.0, out), ..wire }
            }
            () if star.abs() < 4.0 => wire(star, 4.0),
            () if star < 0.0 => Spot::ground(0.56 - 0.2 * smoothstep(-14.0, 0.0, star), bed),
            () if jewel < 24.0 => Spot::ground(0.62, 0.1 * (24.0 - jewel).min(14.0)),
            () if jewel < 32.0 => wire(jewel - 28.0, 4.0),
            () if (star - 11.0).abs() < 1.5 => Spot::trim(0.42, 0.0),
            () => {
                let quilt = (folded % 16.0 - 8.0).abs().element_sum();
                let shadow = smoothstep(0.0, 18.0, star.min(jewel - 30.0));
                Spot::ground(0.06 + 0.16 * shadow, 0.02 * shadow * (quilt - 8.0).abs())
            }
        }
    }))
}
