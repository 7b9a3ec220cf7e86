//! The whole numbers and the shifts are held to the formulas that are written above them.

use mode13h::math::Noise;
use mode13h::vga::{HEIGHT, Page, Palette, WIDTH};

use super::water::{SLOPE_BITS, STEEPEST};
use super::*;

fn choppy() -> Water {
    let (mut water, noise) = (Water::level(), Noise::new(1));
    for (x, y) in (1..=HEIGHT).flat_map(|y| (1..=WIDTH).map(move |x| (x, y))) {
        let height = |x: i32| Wrapping((300_000.0 * (noise.cell(x, y as i32) - 0.5)) as i32);
        (water.now[y][x], water.before[y][x]) = (height(x as i32), height(-(x as i32)));
    }
    water
}

#[test]
fn a_tick_follows_the_formula() {
    let (old, mut new) = (choppy(), choppy());
    new.step(next_height);
    let now = |x: usize, y: usize| f64::from(old.now[y][x].0);
    for (x, y) in (1..=HEIGHT).flat_map(|y| (1..=WIDTH).map(move |x| (x, y))) {
        let (here, before) = (now(x, y), f64::from(old.before[y][x].0));
        let across = now(x - 1, y) + now(x + 1, y) - 2.0 * here;
        let down = now(x, y - 1) + now(x, y + 1) - 2.0 * here;
        let next = here + (here - before) * 63.0 / 64.0 + across * 3.0 / 8.0 + down * 2.0 / 8.0;
        assert!((f64::from(new.now[y][x].0) - next).abs() < 1.0, "at {x}, {y}");
    }
    assert_eq!(new.before, old.now);
}

#[test]
fn a_frame_follows_the_formulas_even_in_the_deepest_water() {
    const DEPTH: i16 = 3;
    let (water, mut page) = (choppy(), Page::default());
    let floor = Relit {
        page: Page::from_fn(|x, y| (x + 7 * y) as u8),
        palette: Palette::default(),
        light: Table::from_fn(|level, index| index.wrapping_add(level.wrapping_mul(31))),
    };
    water.draw(&mut page, &floor, |slopes| refract(slopes, DEPTH << DEPTH_BITS));

    let slope = |from: Height, to: Height| {
        f32::from((((to - from).0 >> SLOPE_BITS) as i16).clamp(-STEEPEST, STEEPEST))
    };
    let plain = Page::from_fn(|x, y| {
        let across = slope(water.now[y + 1][x], water.now[y + 1][x + 2]);
        let down = slope(water.now[y][x + 1], water.now[y + 2][x + 1]);
        let seen = |at: usize, slope: f32, limit: usize| {
            ((at as f32 + slope * f32::from(DEPTH) / 32.0).round() as usize).min(limit - 1)
        };
        let level = (f32::from(Table::NEUTRAL) + (across + down) / 16.0).round() as i16;
        let index = floor.page.rows()[seen(y, down, HEIGHT)][seen(x, across, WIDTH)];
        floor.light.get(level.clamp(DARKEST, BRIGHTEST) as u8, index)
    });
    assert!(page == plain);
}
