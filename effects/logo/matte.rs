//! Lifts a logo off the paper that it came on, and sets it off from what lies behind.

use mode13h::draw::Sprite;
use mode13h::vga::Palette;

/// In DAC levels. It takes in a JPEG's noise, and the paler half of a smoothed edge.
const LIKE_PAPER: u8 = 16;

/// Makes a hole of every pixel that is about the colour of the top left one.
pub fn cut_out(sprite: &mut Sprite, palette: &Palette) {
    let corner @ 1.. = sprite.get(0, 0) else { return };
    let paper = palette[corner].levels();
    for pixel in sprite.pixels_mut() {
        if palette[*pixel].levels().iter().zip(paper).all(|(a, b)| a.abs_diff(b) <= LIKE_PAPER) {
            *pixel = 0;
        }
    }
}

/// The sprite with a line of `index` around all that shows.
pub fn bordered(sprite: &Sprite, index: u8) -> Sprite {
    Sprite::from_fn(sprite.width() + 2, sprite.height() + 2, |x, y| {
        let (x, y) = (x as i32 - 1, y as i32 - 1);
        let touches = (0..9).any(|at| sprite.get(x + at % 3 - 1, y + at / 3 - 1) != 0);
        match sprite.get(x, y) {
            0 if touches => index,
            own => own,
        }
    })
}

#[cfg(test)]
mod tests {
    use mode13h::vga::Color;

    use super::*;

    #[test]
    fn noisy_paper_goes_and_the_ink_gets_its_line() {
        let mut palette = Palette::default();
        palette.set(1, &[Color::WHITE, Color::new(58, 63, 60), Color::new(63, 20, 0)]);
        let art = |art| Sprite::from_art(art, ".Ww#o");
        let mut sprite = art("Ww#W");
        cut_out(&mut sprite, &palette);
        assert_eq!(bordered(&sprite, 4), art("..ooo. ..o#o. ..ooo."));
    }
}
