//! The picture of a ball, at every size.

use glam::{vec2, vec3};
use mode13h::draw::Sprite;
use mode13h::math::smoothstep;
use mode13h::vga::{PIXEL_ASPECT, Shades};

use crate::effects::shared::options::LARGEST_SIZE;

/// The palette has this run for each of two hues at each level of dimness.
pub const BALL: Shades = Shades::new(1, 14);

/// No ball is more pixels wide than this, at size 1.
const WIDEST: f32 = 34.0;

/// A sprite for each diameter in pixels. Each is painted when it is first asked for.
pub struct BallSprites(Vec<BallSprite>);

struct BallSprite {
    sprite: Sprite,
    is_painted: bool,
}

impl BallSprites {
    pub fn new() -> Self {
        let blank = |width: usize| {
            let height = (width as f32 / PIXEL_ASPECT).round() as usize;
            BallSprite {
                sprite: Sprite::from_pixels(width, vec![0; width * height]),
                is_painted: false,
            }
        };
        Self((0..=widest(LARGEST_SIZE)).map(blank).collect())
    }

    pub fn get(&mut self, diameter: f32, size: f32) -> &Sprite {
        let ball = &mut self.0[(diameter as usize).min(widest(size.min(LARGEST_SIZE)))];
        if !std::mem::replace(&mut ball.is_painted, true) {
            paint(&mut ball.sprite);
        }
        &ball.sprite
    }
}

fn widest(size: f32) -> usize {
    (WIDEST * size) as usize + 1
}

/// A ball is lit from the top left, and has a highlight and a little light from the floor.
fn paint(sprite: &mut Sprite) {
    let (width, size) = (sprite.width(), sprite.size());
    for (place, pixel) in sprite.pixels_mut().iter_mut().enumerate() {
        let at = (vec2((place % width) as f32, (place / width) as f32) + 0.5) / size * 2.0 - 1.0;
        if at.length_squared() >= 1.0 {
            continue;
        }
        let normal = at.extend((1.0 - at.length_squared()).sqrt());
        let lit = normal.dot(vec3(-0.42, -0.52, 0.74)).max(0.0);
        let bounce = normal.dot(vec3(0.5, 0.8, -0.2)).max(0.0);
        *pixel = BALL.at(0.06 + 0.52 * lit + 0.45 * smoothstep(0.86, 1.0, lit) + 0.22 * bounce);
    }
}
