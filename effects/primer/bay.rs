//! The picture that the primer takes apart: a boat in a bay, at sunset.

use glam::{Vec2, vec2};
use mode13h::draw::{self, Font, fill_polygon};
use mode13h::math::{Noise, sin, wave};
use mode13h::vga::{Color, PIXEL_ASPECT, Page, Palette, Ramp, Shades};

/// These are for what the lessons write and rule over the picture.
pub const PANEL: u8 = 1;
pub const EDGE: u8 = 2;
pub const WHITE: u8 = 3;
pub const GOLD: u8 = 4;

const SKY: Shades = Shades::new(16, 32);
const SUN: Shades = SKY.then(16);
const LAND: Shades = SUN.then(16);
pub const SEA: Shades = LAND.then(16);
pub const GLINTS: Shades = SEA.then(16);
pub const RUNS: [Shades; 5] = [SKY, SUN, LAND, SEA, GLINTS];
pub const COLORS: usize = GLINTS.end();

const HORIZON: f32 = 108.0;
const SUN_CENTER: Vec2 = vec2(214.0, 84.0);
const SUN_RADIUS: f32 = 38.0;
/// The foot of the mast, when the boat is at rest.
pub const MOORING: Vec2 = vec2(176.0, 134.0);
pub const MAST_HEIGHT: f32 = 64.0;

pub fn set_colors(palette: &mut Palette) {
    let ramp = |stops: &[[u8; 3]]| {
        Ramp::new(stops.iter().map(|&[r, g, b]| Color::new(r, g, b)).collect::<Vec<_>>())
    };
    let inks = [Color::new(1, 2, 8), Color::new(14, 20, 36), Color::WHITE, Color::new(63, 52, 18)];
    palette.set(PANEL, &inks);
    palette.ramp(SKY, &ramp(&[[4, 4, 18], [17, 8, 28], [40, 14, 28], [59, 27, 20], [63, 42, 20]]));
    palette.ramp(SUN, &ramp(&[[63, 42, 16], [63, 56, 28], [63, 63, 52]]));
    palette.ramp(LAND, &ramp(&[[2, 1, 7], [16, 7, 22], [46, 20, 26], [63, 56, 48]]));
    palette.ramp(SEA, &ramp(&[[2, 3, 14], [4, 6, 20], [9, 9, 26], [27, 15, 32]]));
    palette.ramp(GLINTS, &ramp(&[[14, 8, 24], [38, 15, 25], [60, 32, 18], [63, 58, 34]]));
}

/// Everything but the boat.
pub fn scenery() -> Page {
    let noise = Noise::new(13);
    Page::from_fn(|x, y| {
        let at = vec2(x as f32, y as f32);
        if at.y < HORIZON { above_the_water(at, noise) } else { water(at, noise) }
    })
}

fn above_the_water(at: Vec2, noise: Noise) -> u8 {
    let ridge = |reach: f32, height: f32| {
        let roughness = noise.fractal(vec2(at.x / 40.0, reach), 256, 3);
        HORIZON - height * (1.0 - at.x / reach) * (0.45 + roughness)
    };
    let from_sun = ((at - SUN_CENTER) * vec2(1.0, PIXEL_ASPECT)).length() / SUN_RADIUS;
    if at.y > ridge(110.0, 30.0) {
        LAND.nth(1)
    } else if at.y > ridge(165.0, 56.0) {
        LAND.nth(4)
    } else if from_sun < 1.0 {
        SUN.at(0.5 - (at.y - SUN_CENTER.y) / (1.6 * SUN_RADIUS))
    } else {
        let cloud = noise.fractal(at / vec2(70.0, 9.0), 256, 2);
        let glow = 0.62 * at.y / HORIZON + 0.4 / from_sun + 0.2 * (cloud - 0.7);
        SKY.dithered(glow, at.x as usize, at.y as usize)
    }
}

/// Each wave goes once through its run of the palette, so rotating the run rolls the waves in.
fn water(at: Vec2, noise: Noise) -> u8 {
    let nearness = at.y - HORIZON + 9.0;
    let ground = vec2((at.x - SUN_CENTER.x) * 1.1, 260.0) / nearness;
    let swell = noise.smooth(ground + 64.0, 256);
    let is_lit = (at.x - SUN_CENTER.x).abs() < (18.0 + 0.9 * nearness) * swell;
    let wave = (0.7 * ground.y + 1.3 * swell).fract();
    if is_lit { GLINTS } else { SEA }.at(1.0 - wave)
}

/// Where the boat is as it sails to and fro.
pub fn voyage(seconds: f64) -> Vec2 {
    MOORING + vec2(90.0 * wave(seconds, 26.0), 1.5 * sin(2.0 * seconds))
}

pub fn boat(page: &mut Page, foot: Vec2) {
    let top = -MAST_HEIGHT;
    let mut shape = |corners: [[f32; 2]; 4], index| {
        fill_polygon(page, &corners.map(|corner| foot.round() + Vec2::from(corner)), index);
    };
    shape([[2.0, top + 6.0], [18.0, -34.0], [28.0, -5.0], [2.0, -5.0]], LAND.nth(15));
    shape([[-2.0, top + 12.0], [-2.0, -4.0], [-24.0, -4.0], [-15.0, -28.0]], LAND.nth(12));
    shape([[-1.0, top], [1.0, top], [1.0, 0.0], [-1.0, 0.0]], LAND.nth(0));
    shape([[1.0, top], [9.0, top + 2.0], [9.0, top + 3.0], [1.0, top + 5.0]], LAND.nth(7));
    shape([[-32.0, -2.0], [32.0, 0.0], [25.0, 9.0], [-21.0, 9.0]], LAND.nth(0));
    shape([[-31.0, -1.0], [31.0, 1.0], [30.0, 3.0], [-28.0, 2.0]], LAND.nth(9));
}

/// A line of text on a dark strip.
pub fn label(page: &mut Page, font: &Font, text: &str, top_middle: Vec2) {
    let size = vec2(font.width(text) as f32, font.height() as f32);
    let top_left = (top_middle - vec2(size.x / 2.0, 0.0)).floor();
    draw::fill_rectangle(page, top_left - 2.0, size + 4.0, PANEL);
    draw::text(page, font, text, top_left, GOLD);
}
