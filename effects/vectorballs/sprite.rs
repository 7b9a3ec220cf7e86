//! The picture of a ball, at every size.

use glam::{Vec3, vec2, vec3};
use mode13h::draw::Sprite;
use mode13h::math::smoothstep;
use mode13h::vga::{PIXEL_ASPECT, Shades};

use crate::shared::options::LARGEST_SIZE;

/// The palette has this run for each of two hues at each level of dimness.
pub const BALL: Shades = Shades::new(1, 14);

/// No ball is more pixels wide than this, at size 1.
const WIDEST: f32 = 34.0;

/// These are the ways to the lamp and to the floor's glow, with y down and z toward the viewer.
const LAMP: Vec3 = vec3(-0.42, -0.52, 0.74);
const FLOOR: Vec3 = vec3(0.5, 0.8, -0.2);
/// A pixel's light is the sum of up to this much of each kind.
const AMBIENT: f32 = 0.06;
const DIFFUSE: f32 = 0.52;
const SHINE: f32 = 0.45;
const BOUNCE: f32 = 0.22;
/// The highlight begins where the ball faces the lamp this squarely.
const SHINE_FROM: f32 = 0.86;

/// A sprite for each diameter in pixels. Each is painted when it is first asked for.
pub struct BallSprites {
    by_width: Vec<BallSprite>,
    /// A ball has this radius in world units.
    radius: f32,
    /// The effect has this size now.
    pub size: f32,
}

struct BallSprite {
    sprite: Sprite,
    is_painted: bool,
}

impl BallSprites {
    pub fn new(radius: f32) -> Self {
        let blank = |width: usize| {
            let height = (width as f32 / PIXEL_ASPECT).round() as usize;
            BallSprite {
                sprite: Sprite::from_pixels(width, vec![0; width * height]),
                is_painted: false,
            }
        };
        Self { by_width: (0..=widest(LARGEST_SIZE)).map(blank).collect(), radius, size: 1.0 }
    }

    /// The sprite for a place where a world unit is `scale` pixels.
    pub fn at_scale(&mut self, scale: f32) -> &Sprite {
        let width = (2.0 * self.radius * scale) as usize;
        let ball = &mut self.by_width[width.min(widest(self.size.min(LARGEST_SIZE)))];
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
        let lit = normal.dot(LAMP).max(0.0);
        let bounce = normal.dot(FLOOR).max(0.0);
        let highlight = smoothstep(SHINE_FROM, 1.0, lit);
        *pixel = BALL.at(AMBIENT + DIFFUSE * lit + SHINE * highlight + BOUNCE * bounce);
    }
}
