//! A full-screen picture that can be lightened and darkened pixel by pixel.

use mode13h::draw::Table;
use mode13h::formats::{Fit, Picture};
use mode13h::vga::{CENTER, Color, Page, Palette, Shades};

use super::skin::palette_for;

/// The first index that a picture may use. The one before it is a black that isn't see-through.
pub const FIRST: u8 = 2;
const SLOTS: Shades = Shades::new(1, 255);

pub struct Relit {
    pub page: Page,
    pub palette: Palette,
    /// This turns a level of light and any index into the index that shows.
    pub light: Table,
}

impl Relit {
    pub const COLORS: usize = SLOTS.end();

    /// `colors` are those of the page's indices from [`FIRST`]. Their shades get the slots left over.
    pub fn new(page: Page, colors: &[Color]) -> Self {
        let exact = [&[Color::BLACK], colors].concat();
        let shades = |&color| [4, 8, 11, 18, 21, 25, 31].map(|level| Table::shade(color, level));
        let palette = palette_for(&exact, exact.iter().flat_map(shades), SLOTS);
        Self { page, light: Table::shading(palette.colors(), &palette, SLOTS), palette }
    }

    pub fn of(picture: &Picture) -> Self {
        let art = picture.on_screen(Fit::Cover, Shades::new(FIRST, 150));
        let mut page = Page::default();
        page.clear(SLOTS.first());
        art.draw(&mut page, CENTER);
        Self::new(page, art.colors())
    }
}

/// The colours for a run of slots, by how far along each is, from 0 to 1.
pub fn run_of(shades: Shades, color: impl Fn(f32) -> Color) -> impl Iterator<Item = Color> {
    (0..shades.count()).map(move |step| color(step as f32 / (shades.count() - 1) as f32))
}
