//! A still picture behind an effect, painted once and copied every frame.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::Setup;
use mode13h::math::smoothstep;
use mode13h::vga::{PIXEL_ASPECT, Page, Ramp, Screen, Shades};

use crate::shared::options::SCENERY;

pub struct Backdrop {
    pub page: Page,
    pub ramp: Ramp,
    pub shades: Shades,
}

impl Backdrop {
    /// There is no backdrop if the effect is stacked on another. `light` gives each pixel's place
    /// on the [`SCENERY`] ramp, from 0 to 1.
    pub fn new(setup: &Setup, shades: Shades, light: impl Fn(Vec2) -> f32) -> Result<Option<Self>> {
        if !setup.is_bottom() {
            return Ok(None);
        }
        let page = Page::from_fn(|x, y| shades.dithered(light(vec2(x as f32, y as f32)), x, y));
        Ok(Some(Self { page, ramp: setup.get(&SCENERY)?, shades }))
    }

    /// The colour count of an effect that has `own` shades, and perhaps a backdrop after them.
    pub fn color_count(backdrop: &Option<Self>, own: Shades) -> usize {
        backdrop.as_ref().map_or(own, |backdrop| backdrop.shades).end()
    }

    pub fn draw(&self, screen: &mut Screen) {
        screen.palette.ramp(self.shades, &self.ramp);
        screen.page.copy_from(&self.page);
    }
}

/// How far apart two pixels look, in pixel widths.
pub fn distance(a: Vec2, b: Vec2) -> f32 {
    ((a - b) * vec2(1.0, PIXEL_ASPECT)).length()
}

/// A round pool of light: 1 at `center`, and 0 from `radius` pixels away.
pub fn glow(at: Vec2, center: Vec2, radius: f32) -> f32 {
    smoothstep(radius, 0.0, distance(at, center))
}
