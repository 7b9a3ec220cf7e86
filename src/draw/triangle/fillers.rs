//! The span fillers: one for each source of texels.

use super::gradient::Wrapping;
use super::mapping::{Affine, Perspective};
use super::raster::Outline;
use super::store::Store;
use crate::draw::Table;
use crate::draw::texture::{Shifted, scaled_texel};
use crate::vga::WIDTH;

pub(super) fn plain(outline: &Outline, mut store: Store, index: u8) {
    outline.spans(
        #[inline(always)]
        |span| store.span(span, move || index),
    );
}

pub(super) fn gouraud(outline: &Outline, mut store: Store, shades: Wrapping) {
    outline.spans(
        #[inline(always)]
        |span| store.span(span, shades.bytes(span)),
    );
}

pub(super) fn affine(outline: &Outline, mut store: Store, mapping: &Affine) {
    match Shifted::new(mapping.level) {
        Some(level) => outline.spans(
            #[inline(always)]
            |span| {
                let mut place = mapping.places(span);
                // Moved in, the level stays in registers; borrowed, it is fetched for every pixel.
                store.span(span, move || level.texel(place()));
            },
        ),
        None => outline.spans(|span| {
            let mut place = mapping.places(span);
            store.span(span, || scaled_texel(mapping.level, place()));
        }),
    }
}

pub(super) enum Layer<'a> {
    Color(u8),
    Gradient(Wrapping),
    Texture(Perspective<'a>),
}

/// Gathers each span's texels in a row of their own first, from one layer or two.
pub(super) fn layered(
    outline: &Outline,
    mut store: Store,
    first: &Layer,
    second: Option<(Perspective, &Table)>,
) {
    let (mut texels, mut upper) = ([0; WIDTH], [0; WIDTH]);
    outline.spans(|span| {
        let length = span.columns().len();
        match first {
            Layer::Color(index) => texels[..length].fill(*index),
            Layer::Gradient(shades) => texels[..length].fill_with(shades.bytes(span)),
            Layer::Texture(mapping) => mapping.read(span, &mut texels),
        }
        if let Some((mapping, table)) = &second {
            mapping.read(span, &mut upper);
            for (texel, &upper) in texels[..length].iter_mut().zip(&upper) {
                *texel = table.get(upper, *texel);
            }
        }
        let mut texels = texels.iter();
        store.span(span, move || texels.next().copied().unwrap_or(0));
    });
}
