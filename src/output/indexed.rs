//! Enlarges a frame without leaving its palette, by repeating whole rows and columns.

use super::Canvas;
use crate::vga::{Color, HEIGHT, Palette, Screen, Shades, WIDTH};

/// A frame at the size of a canvas.
pub struct Indexed {
    pub pixels: Vec<u8>,
    pub palette: Palette,
}

impl Indexed {
    pub fn new(screen: &Screen, canvas: Canvas) -> Self {
        let mut screen = screen.clone();
        let black = if canvas.size == canvas.picture { 0 } else { make_black(&mut screen) };
        let [size, picture, margin] =
            [canvas.size, canvas.picture, canvas.margin()].map(|v| v.as_usizevec2());
        let nearest =
            |at: usize, source: usize, length: usize| (2 * at + 1) * source / (2 * length);
        let columns: Vec<usize> = (0..picture.x).map(|x| nearest(x, WIDTH, picture.x)).collect();
        let mut pixels = vec![black; size.x * size.y];
        for (y, row) in pixels.chunks_mut(size.x).skip(margin.y).take(picture.y).enumerate() {
            let source = &screen.page.rows()[nearest(y, HEIGHT, picture.y)];
            row[margin.x..].iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = source[x]);
        }
        Self { pixels, palette: screen.palette }
    }

    /// The palette as eight-bit red, green and blue.
    pub fn rgb_palette(&self) -> Vec<u8> {
        self.palette.colors().iter().flat_map(|color| color.to_rgb()).collect()
    }
}

/// The index of black, for the bars. If there is none, the least used colour gives up its slot.
fn make_black(screen: &mut Screen) -> u8 {
    let Screen { page, palette } = screen;
    if let Some(black) = (0..=u8::MAX).find(|&index| palette[index] == Color::BLACK) {
        return black;
    }
    let mut uses = [0u32; 256];
    page.pixels().iter().for_each(|&index| uses[usize::from(index)] += 1);
    let rarest = (0..=u8::MAX).min_by_key(|&index| uses[usize::from(index)]).unwrap_or(0);
    let lost = std::mem::replace(&mut palette[rarest], Color::BLACK);
    let stand_in = palette.nearest(lost, Shades::new(0, 256));
    page.pixels_mut().iter_mut().filter(|index| **index == rarest).for_each(|i| *i = stand_in);
    rarest
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::super::Sizing;
    use super::*;

    #[test]
    fn bars_are_black_even_when_no_colour_is() {
        let mut screen = Screen::default();
        screen.palette.fade(Color::WHITE, 1.0);
        let frame = Indexed::new(&screen, Sizing::default().fit(uvec2(6, 3)));
        let reds: Vec<_> =
            frame.pixels[..6].iter().map(|&i| frame.palette[i].red.level()).collect();
        assert_eq!(reds, [0, 63, 63, 63, 63, 0]);
    }
}
