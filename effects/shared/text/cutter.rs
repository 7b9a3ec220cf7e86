//! Cuts a metal letter of any size from a glyph of plain ink.
//!
//! The face is a gradient with a hard step in it, like a horizon in chrome. An edge with paper
//! above or to its left catches the light, and the opposite edges are in shade. A font that has
//! colours of its own keeps them.

use glam::{IVec2, Vec2, ivec2};
use mode13h::draw::{Glyph, Sprite};
use mode13h::math::lerp;
use mode13h::vga::{HEIGHT, Page, Shades, WIDTH};

use super::silhouette::is_ink;

/// Each glyph has this much paper around it, for its dark border.
pub const MARGIN: f32 = 1.0;

const SCREEN: IVec2 = ivec2(WIDTH as i32, HEIGHT as i32);

pub struct Cutter {
    pub shades: Shades,
    /// Each of the font's own colours is shown in one of the shades. Plain ink has none.
    pub slots: Vec<u8>,
    /// This is in the font's own pixels.
    pub cap_height: f32,
}

impl Cutter {
    /// The letter at `zoom` times the font's size, with its margin.
    pub fn sprite(&self, glyph: &Glyph, zoom: f32) -> Sprite {
        let size = extent(glyph, zoom).as_usizevec2();
        let shape = Sprite::from_fn(size.x, size.y, |x, y| {
            self.flat(glyph, zoom, ivec2(x as i32, y as i32))
        });
        Sprite::from_fn(size.x, size.y, |x, y| {
            self.finished(glyph, zoom, y as i32, |dx, dy| shape.get(x as i32 + dx, y as i32 + dy))
        })
    }

    /// Cuts as much of that sprite as would show, straight on to the page.
    pub fn draw(&self, page: &mut Page, glyph: &Glyph, zoom: f32, corner: IVec2) {
        let (first, end) = (corner.max(IVec2::ZERO), (corner + extent(glyph, zoom)).min(SCREEN));
        let pixels = || (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y)));
        let mut shape = [[0; WIDTH]; HEIGHT];
        for at in pixels() {
            shape[at.y as usize][at.x as usize] = self.flat(glyph, zoom, at - corner);
        }
        for at in pixels() {
            // Where the screen ends the letter goes on, so that is no edge.
            let near = |dx, dy| {
                let at = (at + ivec2(dx, dy)).clamp(IVec2::ZERO, SCREEN - 1);
                shape[at.y as usize][at.x as usize]
            };
            if let index @ 1.. = self.finished(glyph, zoom, at.y - corner.y, near) {
                page.put(at.x, at.y, index);
            }
        }
    }

    /// A pixel before any bevel: an index for a font in colours, and 1 for plain ink.
    fn flat(&self, glyph: &Glyph, zoom: f32, pixel: IVec2) -> u8 {
        let at: Vec2 = (pixel.as_vec2() + 0.5 - MARGIN) / zoom;
        if self.slots.is_empty() {
            return is_ink(glyph.sprite(), at).into();
        }
        let index = usize::from(glyph.sprite().get(at.x.floor() as i32, at.y.floor() as i32));
        self.slots.get(index).filter(|_| index > 0).map_or(0, |&slot| self.shades.nth(slot.into()))
    }

    /// The index of a pixel in some `row` of the letter, from the flat pixels `near` it.
    fn finished(&self, glyph: &Glyph, zoom: f32, row: i32, near: impl Fn(i32, i32) -> u8) -> u8 {
        if !self.slots.is_empty() {
            return near(0, 0);
        }
        let (shades, cap_height) = (self.shades, self.cap_height * zoom);
        // Thin strokes have no room for a bevel.
        let bevel = (cap_height / 16.0) as i32;
        let paper = |dx: i32, dy: i32| near(dx, dy) == 0;
        if paper(0, 0) {
            let touches_ink =
                [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, -1)].iter().any(|&(x, y)| !paper(x, y));
            return if touches_ink { shades.first() } else { 0 };
        }
        let down = (row as f32 - MARGIN + glyph.offset().y as f32 * zoom) / cap_height;
        let face = match down {
            _ if bevel == 0 => lerp(1.0, 0.62, down),
            ..0.5 => lerp(0.92, 0.68, down * 2.0),
            _ => lerp(0.5, 0.82, (down * 2.0 - 1.0).min(1.0)),
        };
        let edge = |dx, dy| (1..=bevel).any(|step| paper(dx * step, dy * step));
        shades.at(if edge(0, -1) {
            1.0
        } else if edge(0, 1) {
            0.3
        } else if edge(-1, 0) {
            face + 0.16
        } else if edge(1, 0) {
            face - 0.27
        } else {
            face
        })
    }
}

fn extent(glyph: &Glyph, zoom: f32) -> IVec2 {
    (glyph.sprite().size() * zoom + 2.0 * MARGIN).ceil().as_ivec2()
}

#[cfg(test)]
mod tests {
    use mode13h::draw::{self, Blit};
    use mode13h::formats::{File, load_font};

    use super::*;

    #[test]
    fn a_letter_that_is_cut_on_the_page_is_the_same_as_its_sprite() {
        let art = include_bytes!("../../../fonts/display.txt");
        let font = load_font(&File::from_bytes("display.txt", &art[..])).unwrap();
        let cutter = Cutter { shades: Shades::new(1, 23), slots: Vec::new(), cap_height: 24.0 };
        for zoom in [0.4, 1.0, 2.7] {
            let (glyph, corner) = (font.glyph('R'), ivec2(50, 40));
            let [mut cut, mut copied] = [(); 2].map(|()| Page::default());
            cutter.draw(&mut cut, glyph, zoom, corner);
            draw::sprite(&mut copied, &cutter.sprite(glyph, zoom), corner.as_vec2(), Blit::MASKED);
            assert!(cut == copied && cut != Page::default(), "at a zoom of {zoom}");
        }
    }
}
