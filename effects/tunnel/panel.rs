//! The tunnel's wall when there is no picture.

use glam::{Vec2, vec2};
use mode13h::draw::Sprite;
use mode13h::math::{Noise, smoothstep, wave};

use crate::shared::surface::inlay::{self, Spot};

/// A rib with lamps on it, and plates to either side of a glowing pipe.
pub fn panel(noise: Noise, side: usize) -> Sprite {
    inlay::carve(side, side, |at| {
        let wear = 0.16 * (noise.fractal(at / 16.0, 8, 3) - 0.5);
        let (across, along) = (at.x.abs(), at.y.abs());
        let lamp =
            (vec2((across % 64.0 - 32.0).abs() - 15.0, 0.0).max(Vec2::ZERO).with_y(along)).length();
        let plate = (vec2(across - 36.0, along - 52.0).abs() - vec2(26.0, 32.0)).max_element();
        if lamp < 6.5 {
            Spot::trim(1.0 - 0.016 * lamp * lamp, 0.5)
        } else if along < 15.0 {
            let socket = smoothstep(7.0, 11.0, lamp);
            Spot::ground(0.1 + 0.56 * socket + wear, 0.1 * (15.0 - along).min(5.0))
        } else if across < 4.0 {
            Spot::trim(0.66 - 0.03 * across * across, 0.0)
        } else {
            let is_vent = plate < -10.0 && along > 36.0;
            let slats =
                if is_vent { -0.2 * smoothstep(-0.5, 0.5, wave(across.into(), 8.0)) } else { 0.0 };
            let raised = smoothstep(1.0, -3.0, plate);
            Spot::ground(0.1 + raised * (0.34 + wear) + slats, 0.25 * raised + 0.4 * slats)
        }
    })
}
