//! The chequered ground under the swatches.

use glam::{UVec2, Vec2, uvec2, vec2};
use mode13h::vga::{Color, Ramp};

/// The size of a tile in pixels, and how many tiles fill the screen.
pub const TILE: Vec2 = vec2(10.0, 8.0);
const TILES: UVec2 = uvec2(32, 25);

/// Gives each tile's top left corner and its colour, row by row. The tiles are dim and nearly grey,
/// so that the swatches' own colours can be judged against them.
pub fn tiles(ramp: &Ramp) -> impl Iterator<Item = (Vec2, Color)> {
    (0..TILES.y).flat_map(|row| {
        let tint =
            ramp.at(0.2 + 0.4 * row as f32 / TILES.y as f32).mix(Color::new(30, 30, 34), 0.55);
        (0..TILES.x).map(move |column| {
            let light = if (column + row).is_multiple_of(2) { 0.3 } else { 0.42 };
            (uvec2(column, row).as_vec2() * TILE, tint.scaled(light))
        })
    })
}
