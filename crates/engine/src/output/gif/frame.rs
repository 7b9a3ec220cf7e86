//! Turns what changed between two screens into a compressed frame.

use gif::{DisposalMethod, Frame};
use mode13h_core::vga::{HEIGHT, Page, Screen, WIDTH};

use super::table::{ColorTable, Wanted};
use crate::output::Surround;
use crate::output::indexed::{Area, Enlarger, rgb_table};
use crate::output::scaler::true_colors;

/// What is written for the pixels that stay as they were. Which is smallest depends on the effect.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unchanged {
    /// Their colours. Holes would only be noise in fire or among stars.
    Repainted,
    /// Nothing: a picture behind a scroller then costs next to nothing.
    Transparent,
    /// It gives nothing unless their colour carries on a run.
    TransparentBetweenRuns,
}

pub struct Packer {
    enlarger: Enlarger,
    shared: ColorTable,
}

/// Which pixels look different, whether by their index or by the palette.
struct Change<'a> {
    screen: &'a Screen,
    /// 1 where they do.
    mask: Page,
    area: Area,
}

impl Packer {
    /// Gives the first frame too, which paints the whole canvas.
    pub fn beginning_with(screen: &Screen, bars: u8, enlarger: Enlarger) -> (Self, Frame<'static>) {
        if enlarger.canvas().surround == Surround::Clear {
            let packer = Self { enlarger, shared: ColorTable::default() };
            let first = packer.see_through(screen);
            return (packer, first);
        }
        let shared = ColorTable::of(&screen.palette, &[true; 256]);
        let places = shared.coding(&screen.palette, &[true; 256]).places;
        let mut pixels = enlarger.whole(&screen.page, bars);
        pixels.iter_mut().for_each(|pixel| *pixel = places[usize::from(*pixel)]);
        let size = enlarger.canvas().size.as_usizevec2();
        let first = compressed(&Area { columns: 0..size.x, rows: 0..size.y }, pixels);
        (Self { enlarger, shared }, first)
    }

    pub fn enlarger(&self) -> &Enlarger {
        &self.enlarger
    }

    pub fn shared_colors(&self) -> Vec<u8> {
        self.shared.bytes()
    }

    /// A frame for each screen but the first. One of them is packed in every way, and the rest in
    /// the way that won.
    pub fn changes(&self, screens: &[Screen]) -> Vec<Frame<'static>> {
        use Unchanged::*;
        if self.enlarger.canvas().surround == Surround::Clear {
            return screens.iter().skip(1).map(|screen| self.see_through(screen)).collect();
        }
        let mut ways = vec![Repainted, Transparent, TransparentBetweenRuns];
        let pack_next = |[before, now]: &[Screen; 2]| {
            let change = Change::between(before, now);
            let packed = ways.iter().filter_map(|&way| Some((way, self.pack(&change, way)?)));
            let Some((way, frame)) = packed.min_by_key(|(_, frame)| size(frame)) else {
                return Frame { transparent: Some(0), ..compressed(&CORNER, vec![0]) };
            };
            ways.retain(|&other| other == way);
            frame
        };
        screens.array_windows().map(pack_next).collect()
    }

    /// A pixel can't be painted clear again, so each frame is whole, and is wiped before the next.
    fn see_through(&self, screen: &Screen) -> Frame<'static> {
        let size = self.enlarger.canvas().size.as_usizevec2();
        let used = screen.page.pixels().iter().max().map_or(1, |&last| usize::from(last) + 1);
        Frame {
            transparent: Some(0),
            dispose: DisposalMethod::Background,
            palette: Some(rgb_table(&screen.palette.colors()[..used])),
            ..compressed(
                &Area { columns: 0..size.x, rows: 0..size.y },
                self.enlarger.whole(&screen.page, 0),
            )
        }
    }

    /// It gives nothing if no pixel of the canvas changes.
    fn pack(&self, change: &Change, way: Unchanged) -> Option<Frame<'static>> {
        let Change { screen, mask, area } = change;
        let wanted = change.indices(way);
        let coding = self.shared.coding(&screen.palette, &wanted);
        let transparent = coding.spare.filter(|_| way != Unchanged::Repainted);
        if transparent.is_none() && way != Unchanged::Repainted {
            return self.pack(change, Unchanged::Repainted);
        }

        let (hole, mut page) = (transparent.unwrap_or(0), Page::default());
        let places: [u8; 256] =
            std::array::from_fn(|index| if wanted[index] { coding.places[index] } else { hole });
        let mut last = hole;
        for y in area.rows.clone() {
            let row = &mut page.rows_mut()[y][area.columns.clone()];
            let [indices, changed] =
                [&screen.page, mask].map(|p| &p.rows()[y][area.columns.clone()]);
            row.iter_mut().zip(indices).for_each(|(to, &index)| *to = places[usize::from(index)]);
            let pixels = row.iter_mut().zip(changed);
            match way {
                Unchanged::Repainted => {}
                Unchanged::Transparent => pixels.for_each(|(pixel, &changed)| {
                    *pixel = if changed == 0 { hole } else { *pixel };
                }),
                Unchanged::TransparentBetweenRuns => pixels.for_each(|(pixel, &changed)| {
                    last = if changed == 0 && *pixel != last { hole } else { *pixel };
                    *pixel = last;
                }),
            }
        }
        let (area, pixels) = self.enlarger.part(&page, area);
        let palette = coding.own_table;
        (!area.is_empty()).then(|| Frame { transparent, palette, ..compressed(&area, pixels) })
    }
}

impl<'a> Change<'a> {
    fn between(before: &Screen, screen: &'a Screen) -> Self {
        let [old_colors, new_colors] = [before, screen].map(true_colors);
        let mut mask = Page::default();
        let pairs = before.page.pixels().iter().zip(screen.page.pixels());
        for (changed, (&old, &new)) in mask.pixels_mut().iter_mut().zip(pairs) {
            *changed = u8::from(old_colors[usize::from(old)] != new_colors[usize::from(new)]);
        }
        let (mut columns, mut rows) = ([0; WIDTH], [0; HEIGHT]);
        for (any, row) in rows.iter_mut().zip(mask.rows()) {
            *any = row.iter().fold(0, |any, changed| any | changed);
            columns.iter_mut().zip(row).for_each(|(any, changed)| *any |= changed);
        }
        let extent = |marks: &[u8]| {
            let last = marks.iter().rposition(|&mark| mark != 0);
            marks.iter().position(|&mark| mark != 0).unwrap_or(0)..last.map_or(0, |last| last + 1)
        };
        Self { screen, mask, area: Area { columns: extent(&columns), rows: extent(&rows) } }
    }

    /// The indices that have to be painted.
    fn indices(&self, way: Unchanged) -> Wanted {
        let always = u8::from(way == Unchanged::Repainted);
        // The upper half is for the pixels that count. Marking them all spares a branch.
        let mut seen = [false; 512];
        for y in self.area.rows.clone() {
            let [indices, changed] =
                [&self.screen.page, &self.mask].map(|p| &p.rows()[y][self.area.columns.clone()]);
            for (&index, &changed) in indices.iter().zip(changed) {
                seen[usize::from((changed | always) & 1) << 8 | usize::from(index)] = true;
            }
        }
        std::array::from_fn(|index| seen[256 + index])
    }
}

/// A frame can't be empty, so one in which nothing changes is this one transparent pixel.
const CORNER: Area = Area { columns: 0..1, rows: 0..1 };

fn compressed(area: &Area, pixels: Vec<u8>) -> Frame<'static> {
    let mut frame = Frame {
        left: area.columns.start as u16,
        top: area.rows.start as u16,
        width: area.columns.len() as u16,
        height: area.rows.len() as u16,
        dispose: DisposalMethod::Keep,
        buffer: pixels.into(),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    // The encoder reserves half the pixels' size, which waiting frames would hold on to.
    frame.buffer.to_mut().shrink_to_fit();
    frame
}

fn size(frame: &Frame) -> usize {
    frame.buffer.len() + frame.palette.as_ref().map_or(0, Vec::len)
}
