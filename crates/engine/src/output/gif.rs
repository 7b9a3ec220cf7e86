//! Lossless, looping GIF files.
//!
//! Since nothing is lost, what a viewer shows before a frame is just the screen before it. Frames
//! therefore don't wait for each other's results, and batches of them can go to threads of their own.

use std::collections::{HashMap, VecDeque};
use std::io::Write;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use gif::{DisposalMethod, Encoder, Extension, Frame, Repeat};
use mode13h_core::vga::{Color, HEIGHT, Page, Palette, Screen, WIDTH};

use super::indexed::{Area, IndexedScaler, rgb_table};
use super::scaler::true_colors;
use super::{Canvas, SOFTWARE, Surround};

/// Delays are in hundredths of a second. Viewers show a frame with a shorter delay for much longer.
pub const SHORTEST_DELAY: u64 = 2;
const FRAMES_PER_BATCH: usize = 12;
/// More would only wait for the one thread that renders.
const MAX_THREADS: usize = 8;

/// A GIF on its way into a file, or into memory.
pub struct GifStream<W: Write> {
    encoder: Encoder<W>,
    delays: Delays,
    frame_encoder: Arc<FrameEncoder>,
    /// The last screen that was sent off, and then those that wait.
    batch: Vec<Screen>,
    /// How many threads may encode. A browser has none.
    threads: usize,
    jobs: VecDeque<JoinHandle<Vec<Frame<'static>>>>,
}

impl<W: Write> GifStream<W> {
    /// It begins with the first frame, whose colours go in the header.
    pub fn begin(sink: W, canvas: Canvas, mut delays: Delays, first: &Screen) -> Result<Self> {
        let scaler = IndexedScaler::new(canvas);
        let (screen, bars) = scaler.with_bars(first);
        let (frame_encoder, first) = FrameEncoder::beginning_with(&screen, bars, scaler);
        let mut encoder =
            Encoder::new(sink, first.width, first.height, &frame_encoder.global_colors())?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.write_lzw_pre_encoded_frame(&Frame { delay: delays.next(), ..first })?;
        let threads = thread::available_parallelism().map_or(0, usize::from).min(MAX_THREADS);
        let (frame_encoder, batch) = (Arc::new(frame_encoder), vec![screen]);
        Ok(Self { encoder, delays, frame_encoder, batch, threads, jobs: VecDeque::new() })
    }

    /// Adds the next frame.
    pub fn add(&mut self, screen: &Screen) -> Result<()> {
        self.batch.push(self.frame_encoder.scaler().with_bars(screen).0);
        if self.batch.len() > FRAMES_PER_BATCH {
            self.send_batch()?;
            self.write_all_but(self.threads)?;
        }
        Ok(())
    }

    /// Writes the frames that are still waiting, and gives the sink back.
    pub fn end(mut self) -> Result<W> {
        self.send_batch()?;
        self.write_all_but(0)?;
        self.encoder.write_raw_extension(Extension::Comment.into(), &[SOFTWARE.as_bytes()])?;
        Ok(self.encoder.into_inner()?)
    }

    fn send_batch(&mut self) -> Result<()> {
        let next = self.batch.last().cloned().into_iter().collect();
        let (batch, frame_encoder) =
            (std::mem::replace(&mut self.batch, next), self.frame_encoder.clone());
        if self.threads == 0 {
            return self.write(frame_encoder.changes(&batch));
        }
        self.jobs.push_back(thread::Builder::new().spawn(move || frame_encoder.changes(&batch))?);
        Ok(())
    }

    /// Waits for the oldest batches, which is what keeps memory from growing.
    fn write_all_but(&mut self, batches: usize) -> Result<()> {
        while self.jobs.len() > batches
            && let Some(batch) = self.jobs.pop_front()
        {
            self.write(batch.join().map_err(|_| anyhow!("the compressor panicked"))?)?;
        }
        Ok(())
    }

    fn write(&mut self, frames: Vec<Frame<'static>>) -> Result<()> {
        for frame in frames {
            let delay = self.delays.next();
            self.encoder.write_lzw_pre_encoded_frame(&Frame { delay, ..frame })?;
        }
        Ok(())
    }
}

/// Shares a length among frames in whole hundredths, carrying the remainder: 30 fps is 3, 4, 3.
#[derive(Clone, Copy)]
pub struct Delays {
    hundredths: u64,
    frames: u64,
    carried: u64,
}

impl Delays {
    /// For this many frames, which together last `seconds`.
    pub fn new(frames: u64, seconds: f64) -> Self {
        let hundredths = ((seconds * 100.0).round() as u64).max(SHORTEST_DELAY * frames);
        Self { hundredths, frames, carried: frames / 2 }
    }

    fn next(&mut self) -> u16 {
        let owed = self.carried + self.hundredths;
        self.carried = owed % self.frames;
        (owed / self.frames) as u16
    }
}

/// What is written for the pixels that stay as they were. Which is smallest depends on the effect.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unchanged {
    /// Their colours. Holes would only be noise in fire or among stars.
    Repainted,
    /// Nothing: a picture behind a scroller then costs next to nothing.
    Transparent,
    /// Nothing, unless their colour carries on a run.
    TransparentBetweenRuns,
}

/// Delta encoding: it turns what changed between two screens into an LZW-compressed frame.
struct FrameEncoder {
    scaler: IndexedScaler,
    global: ColorTable,
}

/// Which pixels look different, whether by their index or by the palette.
struct Change<'a> {
    screen: &'a Screen,
    /// 1 where they do.
    mask: Page,
    area: Area,
}

impl FrameEncoder {
    /// Gives the first frame too, which paints the whole canvas.
    fn beginning_with(screen: &Screen, bars: u8, scaler: IndexedScaler) -> (Self, Frame<'static>) {
        if scaler.canvas().surround == Surround::Clear {
            let frame_encoder = Self { scaler, global: ColorTable::default() };
            let first = frame_encoder.transparent_frame(screen);
            return (frame_encoder, first);
        }
        let global = ColorTable::of(&screen.palette, &[true; 256]);
        let slots = global.remap(&screen.palette, &[true; 256]).slots;
        let mut pixels = scaler.whole(&screen.page, bars);
        pixels.iter_mut().for_each(|pixel| *pixel = slots[usize::from(*pixel)]);
        let size = scaler.canvas().size.as_usizevec2();
        let first = compressed(&Area { columns: 0..size.x, rows: 0..size.y }, pixels);
        (Self { scaler, global }, first)
    }

    fn scaler(&self) -> &IndexedScaler {
        &self.scaler
    }

    fn global_colors(&self) -> Vec<u8> {
        self.global.bytes()
    }

    /// A frame for each screen but the first. The first that changes is encoded by every
    /// strategy, and the rest by the one that was smallest.
    fn changes(&self, screens: &[Screen]) -> Vec<Frame<'static>> {
        use Unchanged::*;
        if self.scaler.canvas().surround == Surround::Clear {
            return screens.iter().skip(1).map(|screen| self.transparent_frame(screen)).collect();
        }
        let mut strategies = vec![Repainted, Transparent, TransparentBetweenRuns];
        let encode_next = |[before, now]: &[Screen; 2]| {
            let change = Change::between(before, now);
            let encoded = strategies
                .iter()
                .filter_map(|&strategy| Some((strategy, self.encode(&change, strategy)?)));
            let Some((strategy, frame)) = encoded.min_by_key(|(_, frame)| size(frame)) else {
                return Frame { transparent: Some(0), ..compressed(&CORNER, vec![0]) };
            };
            strategies.retain(|&other| other == strategy);
            frame
        };
        screens.array_windows().map(encode_next).collect()
    }

    /// A pixel can't be painted clear again, so each frame is whole, and is wiped before the next.
    fn transparent_frame(&self, screen: &Screen) -> Frame<'static> {
        let size = self.scaler.canvas().size.as_usizevec2();
        let used = screen.page.pixels().iter().max().map_or(1, |&last| usize::from(last) + 1);
        Frame {
            transparent: Some(0),
            dispose: DisposalMethod::Background,
            palette: Some(rgb_table(&screen.palette.colors()[..used])),
            ..compressed(
                &Area { columns: 0..size.x, rows: 0..size.y },
                self.scaler.whole(&screen.page, 0),
            )
        }
    }

    /// It gives nothing if no pixel of the canvas changes.
    fn encode(&self, change: &Change, strategy: Unchanged) -> Option<Frame<'static>> {
        let Change { screen, mask, area } = change;
        let wanted = change.indices(strategy);
        let remap = self.global.remap(&screen.palette, &wanted);
        let transparent = remap.spare.filter(|_| strategy != Unchanged::Repainted);
        if transparent.is_none() && strategy != Unchanged::Repainted {
            return self.encode(change, Unchanged::Repainted);
        }

        let (hole, mut page) = (transparent.unwrap_or(0), Page::default());
        let slots: [u8; 256] =
            std::array::from_fn(|index| if wanted[index] { remap.slots[index] } else { hole });
        let mut last = hole;
        for y in area.rows.clone() {
            let row = &mut page.rows_mut()[y][area.columns.clone()];
            let [indices, changed] =
                [&screen.page, mask].map(|p| &p.rows()[y][area.columns.clone()]);
            row.iter_mut().zip(indices).for_each(|(to, &index)| *to = slots[usize::from(index)]);
            let pixels = row.iter_mut().zip(changed);
            match strategy {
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
        let (area, pixels) = self.scaler.part(&page, area);
        let palette = remap.local_table;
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
    fn indices(&self, strategy: Unchanged) -> Wanted {
        let always = u8::from(strategy == Unchanged::Repainted);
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

/// For each index of a screen, whether it is wanted.
type Wanted = [bool; 256];

/// Colours, each one once: duplicates would look alike and compress worse.
#[derive(Default)]
struct ColorTable {
    colors: Vec<Color>,
    slots: HashMap<Color, u8>,
}

/// How a frame's pixels are written.
struct Remapping {
    /// The slot in the table for each index of the screen.
    slots: [u8; 256],
    /// A slot that no pixel wants, if there is one.
    spare: Option<u8>,
    /// The frame's local colour table, if the global one won't do.
    local_table: Option<Vec<u8>>,
}

impl ColorTable {
    fn of(palette: &Palette, wanted: &Wanted) -> Self {
        let mut table = Self::default();
        for (&color, _) in palette.colors().iter().zip(wanted).filter(|(_, wanted)| **wanted) {
            table.slots.entry(color).or_insert_with(|| {
                table.colors.push(color);
                (table.colors.len() - 1) as u8
            });
        }
        table
    }

    /// With one more entry where there is room, so that there is a spare.
    fn bytes(&self) -> Vec<u8> {
        let mut bytes = rgb_table(&self.colors);
        bytes.resize(3 * (self.colors.len() + 1).min(256), 0);
        bytes
    }

    /// Uses this table if it has all the wanted colours, and otherwise makes one that does.
    fn remap(&self, palette: &Palette, wanted: &Wanted) -> Remapping {
        let (mut slots, mut taken) = ([0; 256], [false; 256]);
        for index in (0..256).filter(|&index| wanted[index]) {
            let Some(&slot) = self.slots.get(&palette.colors()[index]) else {
                let own = Self::of(palette, wanted);
                return Remapping { local_table: Some(own.bytes()), ..own.remap(palette, wanted) };
            };
            slots[index] = slot;
            taken[usize::from(slot)] = true;
        }
        let spare = (0..=u8::MAX).find(|&slot| !taken[usize::from(slot)]);
        Remapping { slots, spare, local_table: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_are_even_and_add_up_at_every_rate() {
        for (fps, hundredths) in (1..=50).flat_map(|fps| [(fps, 100), (fps, 74)]) {
            let seconds = f64::from(hundredths) / 100.0;
            let frames = (seconds * f64::from(fps)).round() as u64;
            let mut delays = Delays::new(frames, seconds);
            let delays: Vec<_> = (0..frames).map(|_| delays.next()).collect();
            assert_eq!(delays.iter().sum::<u16>(), hundredths, "{fps} fps");
            let (least, most) = (delays.iter().min().unwrap(), delays.iter().max().unwrap());
            assert!(*least >= 2 && most - least <= 1, "{fps} fps: {delays:?}");
        }
    }
}
