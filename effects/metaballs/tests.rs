//! The quick version is held to the plain one.

use mode13h::vga::Page;

use super::*;

#[test]
fn the_cells_give_the_outline_that_a_sum_for_each_pixel_does() {
    let balls = [(vec2(120.0, 90.0), 33.0), (vec2(190.0, 105.0), 25.0), (vec2(290.0, 30.0), 14.0)]
        .map(|(center, radius)| Ball { center, radius });
    let plain = Page::from_fn(|x, y| is_wax(&balls, vec2(x as f32, y as f32)).into());
    let (mut surface, mut quick) =
        (Relief::new(|height, _| (height >= SHORE).into()), Page::default());
    shape(&mut surface, &balls, |_| 0.0);
    surface.draw(&mut quick, STEEPEST);

    let wax = plain.pixels().iter().filter(|&&index| index == 1).count();
    let wrong = plain.pixels().iter().zip(quick.pixels()).filter(|(a, b)| a != b).count();
    assert!(wax > 4000 && wrong * 100 < wax, "{wrong} of {wax} pixels differ");
}

#[test]
fn a_neck_forms_where_neither_ball_reaches_alone() {
    let balls = [-24.0, 24.0].map(|x| Ball { center: vec2(x, 0.0), radius: 20.0 });
    assert!(is_wax(&balls, Vec2::ZERO) && !is_wax(&balls[..1], Vec2::ZERO));
}
