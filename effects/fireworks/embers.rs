//! How brightly sparks and rockets burn, and how their dots are put on the page.

use glam::Vec2;
use mode13h::math::{Noise, smoothstep};
use mode13h::vga::{Page, Shades};

use super::shell::{INKS, LAST_INK, Shell};

/// A spark burns for this many beats.
pub const LIFE: f32 = 5.0;
/// A trail is this many dots. Dot 0 is the spark itself.
pub const TRAIL: usize = 26;
/// A dot that is no brighter than this isn't drawn.
const FAINTEST: f32 = 0.16;

/// How bright one dot of a trail is. It dims along the trail, and as the spark burns out.
pub fn glow(age: f32, dot: usize) -> f32 {
    let back = dot as f32 / TRAIL as f32;
    smoothstep(LIFE, LIFE * 0.4, age) * if dot == 0 { 1.0 } else { 0.8 - 0.62 * back }
}

/// How much light a spark loses just now. Old sparks sputter, each to its own rhythm.
#[inline]
pub fn sputter(spark: usize, age: f32, noise: Noise) -> f32 {
    const FLICKERS_IN_A_BEAT: f32 = 7.0;
    noise.cell(spark as i32, (age * FLICKERS_IN_A_BEAT) as i32) * smoothstep(1.5, LIFE, age)
}

/// The spark itself is drawn as a small cross, and the rest of its trail as single pixels.
#[inline]
pub fn draw_dot(page: &mut Page, at: Vec2, dot: usize, shades: Shades, light: f32, sputter: f32) {
    plot(page, at, shades, light - 0.6 * sputter);
    if dot == 0 {
        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            plot(page, at + side, shades, 0.62 * light - sputter);
        }
    }
}

/// `to_go` is the share of its time in the air that is left until it bursts.
pub fn draw_rocket(page: &mut Page, shell: &Shell, to_go: f32) {
    for dot in 0..TRAIL {
        let back = dot as f32 / TRAIL as f32;
        let left = (to_go + 0.12 * back).min(1.0);
        plot(page, shell.center.lerp(shell.launch, left * left), INKS[0], 0.9 - 0.75 * back);
    }
}

/// Where sparks cross, the brighter one shows.
#[inline]
fn plot(page: &mut Page, at: Vec2, shades: Shades, light: f32) {
    let brightness = |index: u8| usize::from(index.wrapping_sub(1)) % shades.count();
    if let Some(pixel) = page.get_mut(at.x as i32, at.y as i32).filter(|_| light > FAINTEST) {
        let (index, is_spark) = (shades.at(light), (1..=LAST_INK.last()).contains(pixel));
        *pixel = if is_spark && brightness(*pixel) > brightness(index) { *pixel } else { index };
    }
}
