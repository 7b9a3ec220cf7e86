//! The ship and the bird, drawn as text.

use mode13h::draw::Sprite;
use mode13h::vga::{Color, Palette, Ramp, Shades};

use crate::shared::text::silhouette::doubled;

/// The characters of the art, in palette order: the mask, the hull, then [`TRIM`].
const LEGEND: &str = ".q123456WrRcCY";
const HULL: Shades = Shades::new(1, 8);
const TRIM: [Color; 5] = [
    Color::new(38, 5, 10),
    Color::new(60, 17, 14),
    Color::new(3, 26, 38),
    Color::new(16, 52, 58),
    Color::new(63, 54, 20),
];
pub const SLOTS: Shades = Shades::new(1, HULL.count() + TRIM.len());

const FLAMES: [&str; 2] = [
    "......rrRRY  ..rrRRYYWWW  rRRRYYYWWWW  .....rrRRYY",
    "........rRY  .....rRYYWW  ...rrRYYWWW  .......rRYY",
];
const BIRD: &str = "
    .CC..........  ..CCC........  ..cCCW.......  ...cCCC..qq..  qq.qcCCqqWWq.  .cCCCCCCCWqYY
    qq.qccccccqq.  .............  .............  .............  .............";

/// The flame starts at this row of the hull.
const FLAME_ROW: i32 = 8;

pub fn bird() -> Sprite {
    Sprite::from_art(BIRD, LEGEND)
}

/// Gives the ship with each of its flames behind it, at twice the size of the art.
pub fn ships() -> [Sprite; 2] {
    let hull = Sprite::from_art(include_str!("ship.txt"), LEGEND);
    FLAMES.map(|flame| {
        let flame = Sprite::from_art(flame, LEGEND);
        let art = |x, y| hull.get(x - flame.width() as i32, y).max(flame.get(x, y - FLAME_ROW));
        let width = hull.width() + flame.width();
        doubled(&Sprite::from_fn(width, hull.height(), |x, y| art(x as i32, y as i32)))
    })
}

pub fn set_colors(palette: &mut Palette, hull: &Ramp) {
    palette.ramp(HULL, hull);
    palette.set(HULL.last() + 1, &TRIM);
}
