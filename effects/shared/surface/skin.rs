//! A texture, a palette that holds its shades, and the shade table between them.

use mode13h::draw::{Paint, Reduction, Sprite, Table, Texture};
use mode13h::vga::{Color, Palette, Shades};

pub struct Skin {
    pub texture: Texture,
    pub shades: Table,
    palette: Palette,
    slots: Shades,
}

impl Skin {
    /// `texels` are the colours of the picture's indices. They needn't be palette slots, as every
    /// texel reaches the page through the table.
    pub fn new(picture: Sprite, texels: &[Color], slots: Shades) -> Self {
        let palette = palette_for(texels, shades_of(texels), slots);
        let shades = Table::shading(texels, &palette, slots);
        Self { texture: Texture::new(picture).with_mipmaps(texels), shades, palette, slots }
    }

    /// Makes a matt skin whose slots all go to the texels that are `shown`. If those are few enough, each
    /// is exact.
    pub fn showing(picture: Sprite, texels: &[Color], shown: &[Color], slots: Shades) -> Self {
        let exact = if shown.len() <= slots.count() / 2 { shown } else { &[] };
        let levels =
            |&color| (0..=matt(Table::LEVELS)).map(move |level| Table::shade(color, level));
        let palette = palette_for(exact, shown.iter().flat_map(levels), slots);
        let glossy = Table::shading(texels, &palette, slots);
        let shades = Table::from_fn(|level, texel| glossy.get(matt(level), texel));
        Self { texture: Texture::new(picture).with_mipmaps(texels), shades, palette, slots }
    }

    /// Here `texels` are palette slots and hold their own shades, which `shades` picks from.
    pub fn with_shades(picture: Sprite, texels: &[Color], shades: Table) -> Self {
        let (mut palette, slots) = (Palette::default(), Shades::new(1, texels.len() - 1));
        palette.set(0, texels);
        Self { texture: Texture::new(picture).with_masked_mipmaps(texels), shades, palette, slots }
    }

    /// One past its highest slot.
    pub fn end(&self) -> usize {
        self.slots.end()
    }

    pub fn textured(&self) -> Paint<'_> {
        Paint::texture(&self.texture).lit(&self.shades)
    }

    pub fn set_colors(&self, palette: &mut Palette) {
        self.slots.indices().for_each(|index| palette[index] = self.palette[index]);
    }
}

/// Light beyond neutral whitens a colour. This cuts that to a third, so that paint isn't washed out.
fn matt(level: u8) -> u8 {
    level.min(Table::NEUTRAL) + level.min(Table::LEVELS).saturating_sub(Table::NEUTRAL) / 3
}

/// Gives each colour at every level of light.
pub fn shades_of(colors: &[Color]) -> impl Iterator<Item = Color> {
    colors.iter().flat_map(|&color| (0..Table::LEVELS).map(move |level| Table::shade(color, level)))
}

/// Fills `slots` with the `exact` colours, then with what best stands in for those `wanted`.
pub fn palette_for(exact: &[Color], wanted: impl Iterator<Item = Color>, slots: Shades) -> Palette {
    let mut reduction = Reduction::default();
    reduction.fit(&wanted.collect::<Vec<_>>(), slots.count().saturating_sub(exact.len()));
    let mut palette = Palette::default();
    for (index, &color) in slots.indices().zip(exact.iter().chain(reduction.colors())) {
        palette[index] = color;
    }
    palette
}
