//! The tile that is shown when there is no picture.

use anyhow::Result;
use glam::vec2;
use mode13h::draw::Sprite;
use mode13h::effect::Setup;
use mode13h::math::smoothstep;

use crate::effects::shared::options::{FONT, TITLE};
use crate::effects::shared::surface::inlay::{self, Spot};
use crate::effects::shared::text::silhouette;

/// The tile's side, in texels.
pub const SIDE: usize = 256;

/// The title on a medal, in a star of eight points. A jewel lies where four tiles meet.
pub fn tile(setup: &Setup) -> Result<Sprite> {
    let title = silhouette::title(&*setup.get(&FONT)?, &setup.get(&TITLE)?, vec2(112.0, 76.0));
    // A rounded wire that is `width` texels to each side of where `off` is 0.
    let wire = |off: f32, width: f32| Spot::trim(0.68, 0.075 * (width - off * off / width));
    Ok(inlay::carve(SIDE, SIDE, |at| {
        let (out, folded) = (at.length(), at.abs());
        let diagonal = folded.element_sum() * std::f32::consts::FRAC_1_SQRT_2;
        // The star is two squares, one turned by an eighth. This distance is negative inside it.
        let star = folded.max_element().min(diagonal) - 88.0;
        let bed = -0.045 * star;
        let to_corner = SIDE as f32 / 2.0 - folded;
        let jewel = to_corner.element_sum();
        let ink = inlay::inked(&title, at);
        if ink > 0.4 {
            Spot::trim(0.78 - at.y / 260.0, 0.3 * ink)
        } else if out < 70.0 {
            Spot::ground(0.2 - 0.16 * smoothstep(30.0, 72.0, out), 0.1 * ink)
        } else if out < 78.0 {
            let wire = wire(out - 74.0, 4.0);
            Spot { height: wire.height + bed * smoothstep(70.0, 78.0, out), ..wire }
        } else if star.abs() < 4.0 {
            wire(star, 4.0)
        } else if star < 0.0 {
            Spot::ground(0.56 - 0.2 * smoothstep(-14.0, 0.0, star), bed)
        } else if jewel < 24.0 {
            Spot::ground(0.62, 0.1 * (24.0 - jewel).min(14.0))
        } else if jewel < 32.0 {
            wire(jewel - 28.0, 4.0)
        } else if (star - 11.0).abs() < 1.5 {
            Spot::trim(0.42, 0.0)
        } else {
            let quilt = (folded % 16.0 - 8.0).abs().element_sum();
            let shadow = smoothstep(0.0, 18.0, star.min(jewel - 30.0));
            Spot::ground(0.06 + 0.16 * shadow, 0.02 * shadow * (quilt - 8.0).abs())
        }
    }))
}
