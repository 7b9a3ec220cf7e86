//! The quick way to draw is held to the plain one.

use mode13h::vga::Page;

use super::*;

#[test]
fn copied_rows_match_asking_for_each_pixel_even_over_the_edges() {
    let sprite = Sprite::from_fn(90, 40, |x, y| ((x * 7 + y * 3) % 11) as u8);
    let brighter: Vec<Brighter> = (0..5)
        .map(|quarters| std::array::from_fn(|index| (index * (1 + quarters)) as u8))
        .collect();
    let (size, wobble, glint) = (sprite.size(), 6.0, 30);
    let (sway, lit) = (|y| sway(y, 0.3, wobble), |x, y| glinting(&sprite, x, y, glint, &brighter));
    for corner in [ivec2(100, 80), ivec2(-25, -10), ivec2(280, 175)] {
        let (mut plain, mut quick) = (Page::default(), Page::default());
        let pose = turned::pose(size, corner.as_vec2() + size / 2.0, 1.0, 0.0);
        turned::paint(&mut plain, size, wobble, pose, |x, y| lit(x - sway(y), y));
        for y in 0..sprite.height() as i32 {
            let band = (glint - y / LEAN..).take(GLINT_BAND.len());
            straight::paint_row(&mut quick, &sprite, y, corner + ivec2(sway(y), y), band, lit);
        }
        assert!(plain == quick, "at {corner}");
        assert!(plain.pixels().iter().any(|&index| index > 10), "nothing glints at {corner}");
    }
}
