//! The hall behind the bars: a checked floor, and the same upside down for a ceiling.

use glam::{Vec2, vec2};
use mode13h::math::{phase, smoothstep, wave};
use mode13h::vga::{CENTER, HEIGHT, Screen};

use crate::effects::shared::scenery::backdrop::{Backdrop, glow};
use crate::effects::shared::scenery::floor::check_floor;

pub fn light(at: Vec2) -> f32 {
    let out = smoothstep(-10.0, 120.0, (at.y - CENTER.y).abs());
    0.04 + out * (0.14 + 0.3 * glow(at, at.with_x(CENTER.x), 230.0))
}

pub fn draw(backdrop: &Backdrop, screen: &mut Screen, time: f64) {
    backdrop.draw(screen);
    let travel = vec2(1.5 * wave(time, 11.0), 2.0 * phase(time, 1.8));
    check_floor(&mut screen.page, backdrop.shades, CENTER.y, travel, 0.09);
    let (ceiling, floor) = screen.page.rows_mut().split_at_mut(HEIGHT / 2);
    ceiling.iter_mut().zip(floor.iter().rev()).for_each(|(above, below)| *above = *below);
}
