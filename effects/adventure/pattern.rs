//! Brick, wood, fur and the like, as how much light each point of a shape gives back.

use glam::{Vec2, vec2};
use mode13h::math::{Noise, smoothstep};

/// Where floors and side walls would meet.
const VANISHING_POINT: Vec2 = vec2(160.0, 42.0);

/// A pixel that is being painted.
#[derive(Clone, Copy)]
pub struct Dab {
    pub noise: Noise,
    pub at: Vec2,
    /// This runs from 0 to 1 across and down the shape's bounds.
    pub within: Vec2,
    /// This runs from 0 to 1 across this row of the shape.
    pub across: f32,
}

/// A pattern gives back a share of the light, which is about 1 on average.
pub type Pattern = fn(Dab) -> f32;

pub fn named(name: &str) -> Option<Pattern> {
    Some(match name {
        "plain" => |_| 1.0,
        "rough" => |spot| spot.grain(vec2(5.0, 4.0)),
        "round" => |spot| 0.4 + 0.85 * smoothstep(0.75, 0.0, (spot.across - 0.35).abs()),
        "ball" => |spot| spot.ball(),
        "fur" => |spot| spot.ball() * spot.grain(vec2(1.2, 5.0)).powi(2),
        "soft" => |spot| smoothstep(0.5, 0.0, spot.within.distance(Vec2::splat(0.5))).powi(2),
        "fade" => |spot| 1.0 - spot.within.y,
        "rise" => |spot| spot.within.y * spot.within.y,
        "bricks" => |spot| spot.masonry(spot.at / vec2(14.0, 6.0), vec2(0.07, 0.16)),
        "wall" => |spot| {
            let out = spot.at - VANISHING_POINT;
            spot.masonry(vec2(1500.0, 16.0 * out.y) / out.x.abs().max(1.0), vec2(0.1, 0.14))
        },
        "flags" => |spot| spot.masonry(spot.floor(), vec2(0.05, 0.2)),
        "tiles" => |spot| {
            let is_dark = spot.floor().floor().element_sum() as i32 % 2 == 0;
            spot.grain(vec2(9.0, 2.0)) * if is_dark { 0.35 } else { 1.1 }
        },
        "planks" => {
            |spot| spot.grain(vec2(1.5, 14.0)) * if spot.at.x % 7.0 < 1.0 { 0.4 } else { 1.0 }
        }
        "paper" => |spot| {
            let diamond = ((spot.at / vec2(10.0, 12.0)).fract() - 0.5).abs().element_sum();
            spot.grain(vec2(12.0, 20.0)) * if diamond < 0.3 { 1.15 } else { 0.8 }
        },
        "books" => |spot| {
            let luck = |salt| spot.noise.cell(spot.at.x as i32 / 3, spot.at.y as i32 / 14 + salt);
            let spine = (0.3 + luck(0)) * [1.2, 1.0, 0.45][spot.at.x as usize % 3];
            let band = if (0.6..0.7).contains(&spot.within.y) { 1.5 } else { 1.0 };
            if spot.within.y < 0.45 * luck(50) { 0.05 } else { spine * band }
        },
        "coins" => |spot| {
            let luck = spot.noise.cell((spot.at.x + spot.at.y) as i32 / 3, spot.at.y as i32);
            (0.6 + 0.75 * luck * luck) * (1.15 - 0.5 * spot.within.y)
        },
        "sky" => |spot| {
            let cloud = smoothstep(0.45, 0.8, spot.noise.fractal(spot.at / vec2(52.0, 9.0), 64, 3));
            let star = smoothstep(0.988, 1.0, spot.noise.cell(spot.at.x as i32, spot.at.y as i32));
            0.3 + 0.65 * spot.within.y + 0.3 * cloud + star * (1.0 - cloud) * (1.0 - spot.within.y)
        },
        _ => return None,
    })
}

impl Dab {
    fn grain(self, size: Vec2) -> f32 {
        0.78 + 0.44 * self.noise.smooth(self.at / size, 256)
    }

    fn ball(self) -> f32 {
        0.3 + smoothstep(0.8, 0.0, self.within.distance(vec2(0.38, 0.28)))
    }

    /// The point of the floor that this pixel shows is measured in tiles.
    fn floor(self) -> Vec2 {
        let out = self.at - VANISHING_POINT;
        vec2(2.0 * out.x, 330.0) / out.y.max(1.0)
    }

    /// `at` and `mortar` are in stones. Every other course is shifted by half of one.
    fn masonry(self, at: Vec2, mortar: Vec2) -> f32 {
        let at = at + vec2(at.y.floor() / 2.0, 0.0);
        let (stone, inside) = (at.floor(), at.fract_gl());
        if inside.cmplt(mortar).any() {
            return 0.45;
        }
        let luck = self.noise.cell(stone.x as i32, stone.y as i32);
        (0.9 + 0.35 * luck - 0.25 * inside.y) * self.grain(vec2(3.0, 2.0))
    }
}
