//! Nearest-neighbour scaling, which enlarges a frame without leaving its palette.

use std::ops::Range;

use mode13h_core::vga::{Color, HEIGHT, Page, Screen, Shades, WIDTH};

use super::Canvas;

/// A rectangle of pixels.
#[derive(Clone, Debug)]
pub(super) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub const SCREEN: Self = Self { columns: 0..WIDTH, rows: 0..HEIGHT };

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }
}

/// Scales palette indices to a canvas, by repeating whole rows and columns.
pub struct IndexedScaler {
    canvas: Canvas,
    /// The screen's column for each of the picture's.
    columns: Vec<usize>,
    rows: Vec<usize>,
}

impl IndexedScaler {
    /// A scaler that fills `canvas`.
    pub fn new(canvas: Canvas) -> Self {
        let [corner, shown, picture] = [canvas.view.corner(), canvas.view.size(), canvas.picture]
            .map(|size| size.as_usizevec2());
        let nearest = |axis: usize| {
            let source = |at| corner[axis] + (2 * at + 1) * shown[axis] / (2 * picture[axis]);
            (0..picture[axis]).map(source).collect()
        };
        Self { canvas, columns: nearest(0), rows: nearest(1) }
    }

    /// The canvas that it fills.
    pub fn canvas(&self) -> Canvas {
        self.canvas
    }

    /// A copy that has the bars' colour, if there are bars, and the index to paint them with.
    pub fn with_bars(&self, screen: &Screen) -> (Screen, u8) {
        let mut screen = screen.clone();
        let color = self.canvas.surround.color();
        let index = if self.canvas.has_bars() { make_room(&mut screen, color) } else { 0 };
        (screen, index)
    }

    /// The whole canvas.
    pub fn whole(&self, page: &Page, bars: u8) -> Vec<u8> {
        let (_, picture) = self.part(page, &Area::SCREEN);
        let [size, margin] = [self.canvas.size, self.canvas.margin()].map(|v| v.as_usizevec2());
        let mut pixels = vec![bars; size.x * size.y];
        let rows = pixels.chunks_mut(size.x).skip(margin.y);
        for (row, source) in rows.zip(picture.chunks(self.columns.len())) {
            row[margin.x..][..source.len()].copy_from_slice(source);
        }
        pixels
    }

    /// Where an area of the screen lies on the canvas, and its pixels there.
    pub(super) fn part(&self, page: &Page, area: &Area) -> (Area, Vec<u8>) {
        let showing = |sources: &[usize], wanted: &Range<usize>| {
            let first_at = |edge| sources.partition_point(|&source| source < edge);
            first_at(wanted.start)..first_at(wanted.end)
        };
        let columns = showing(&self.columns, &area.columns);
        let rows = showing(&self.rows, &area.rows);
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for repeats in self.rows[rows.clone()].chunk_by(|a, b| a == b) {
            let (source, start) = (&page.rows()[repeats[0]], pixels.len());
            match self.columns.len() {
                WIDTH if self.canvas.view.size().x as usize == WIDTH => {
                    pixels.extend_from_slice(&source[columns.clone()])
                }
                _ => pixels.extend(self.columns[columns.clone()].iter().map(|&x| source[x])),
            }
            (1..repeats.len())
                .for_each(|_| pixels.extend_from_within(start..start + columns.len()));
        }
        let margin = self.canvas.margin().as_usizevec2();
        let moved = |range: Range<usize>, by| range.start + by..range.end + by;
        (Area { columns: moved(columns, margin.x), rows: moved(rows, margin.y) }, pixels)
    }
}

/// Colours as eight-bit red, green and blue.
pub fn rgb_table(colors: &[Color]) -> Vec<u8> {
    colors.iter().flat_map(|color| color.to_rgb()).collect()
}

/// The index of a colour. If the screen lacks it, the least used colour gives up its slot.
fn make_room(screen: &mut Screen, color: Color) -> u8 {
    let Screen { page, palette } = screen;
    if let Some(index) = (0..=u8::MAX).find(|&index| palette[index] == color) {
        return index;
    }
    let mut uses = [0u32; 256];
    page.pixels().iter().for_each(|&index| uses[usize::from(index)] += 1);
    let rarest = (0..=u8::MAX).min_by_key(|&index| uses[usize::from(index)]).unwrap_or(0);
    let lost = std::mem::replace(&mut palette[rarest], color);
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
        let scaler = IndexedScaler::new(Sizing::default().fit(uvec2(6, 3)));
        let (screen, black) = scaler.with_bars(&screen);
        let pixels = scaler.whole(&screen.page, black);
        let reds: Vec<_> = pixels[..6].iter().map(|&i| screen.palette[i].red.level()).collect();
        assert_eq!(reds, [0, 63, 63, 63, 63, 0]);
    }
}
