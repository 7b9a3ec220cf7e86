//! Draws a logo that is upright and at its own size, a row at a time.

use glam::IVec2;
use mode13h::draw::Sprite;
use mode13h::vga::Page;

/// Copies row `y` of the sprite to the page, starting at `at`, but for index 0. Then the columns in
/// `band` are painted again, with what `index_at` gives for the sprite's own column and row.
pub fn paint_row(
    page: &mut Page,
    sprite: &Sprite,
    y: i32,
    at: IVec2,
    band: impl Iterator<Item = i32>,
    index_at: impl Fn(i32, i32) -> u8,
) {
    let Some(target) = page.rows_mut().get_mut(at.y as usize) else { return };
    let row = &sprite.pixels()[y as usize * sprite.width()..][..sprite.width()];
    let target = target.iter_mut().skip(at.x.max(0) as usize);
    for (pixel, &index) in target.zip(row.iter().skip((-at.x).max(0) as usize)) {
        *pixel = if index == 0 { *pixel } else { index };
    }
    for x in band {
        if let index @ 1.. = index_at(x, y) {
            page.put(at.x + x, at.y, index);
        }
    }
}
