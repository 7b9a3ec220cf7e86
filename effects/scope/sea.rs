//! The sunset over the sea behind the scope.

use anyhow::Result;
use glam::{Vec2, vec2};
use mode13h::effect::Setup;
use mode13h::math::smoothstep;
use mode13h::vga::Shades;

use crate::shared::scenery::backdrop::Backdrop;
use crate::shared::scenery::sky::Sky;

/// The horizon is this many pixels below the centre.
pub const HORIZON: f32 = 8.0;

pub fn paint(setup: &Setup, shades: Shades) -> Result<Option<Backdrop>> {
    let (center, size) = (setup.center()?, setup.size()?);
    let horizon = center.y + HORIZON * size;
    let sky = Sky::new(setup.noise(), horizon, 0.34).with_mountains(26.0);
    let sky = sky.with_disc(vec2(center.x, horizon - 1.0), 22.0);
    let light = |at: Vec2| match at.y - horizon {
        ..=0.0 => sky.light(at),
        below => {
            let glitter = smoothstep(90.0, 0.0, (at.x - center.x).abs());
            0.04 + (0.26 + 0.3 * glitter) * smoothstep(50.0, -14.0, below)
        }
    };
    Backdrop::new(setup, shades, light)
}
