//! The palette: a run of shades for each colour of text, for the cells' paper and for the sky.

use mode13h::vga::{Color, Palette, Shades};

/// This black hides what lies beneath, as index 0 would not.
pub const BLACK: u8 = 1;
pub const WHITE: Shades = Shades::new(2, 13);
pub const CYAN: Shades = WHITE.then(7);
pub const GREEN: Shades = CYAN.then(7);
pub const TITLE: Shades = GREEN.then(24);
pub const PAPER: Shades = TITLE.then(40);
pub const SKY: Shades = PAPER.then(40);

#[derive(Clone, Copy)]
pub struct Ink {
    pub shades: Shades,
    pub light: f32,
}

impl Ink {
    pub const PLAIN: Self = Self { shades: WHITE, light: 0.75 };
    pub const BRIGHT: Self = Self { shades: WHITE, light: 1.0 };
    pub const FRAME: Self = Self { shades: CYAN, light: 0.67 };
    pub const NEWS: Self = Self { shades: CYAN, light: 1.0 };
    pub const GOOD: Self = Self { shades: GREEN, light: 1.0 };
}

pub fn set_text_colors(palette: &mut Palette) {
    palette[BLACK] = Color::BLACK;
    let brightest = [Color::WHITE, Color::new(21, 63, 63), Color::new(21, 63, 21)];
    for (shades, color) in [WHITE, CYAN, GREEN].into_iter().zip(brightest) {
        palette.fill(shades, |light| color.scaled(light));
    }
}
