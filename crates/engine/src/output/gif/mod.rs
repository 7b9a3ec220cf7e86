//! Lossless, looping GIF files.
//!
//! Since nothing is lost, what a viewer shows before a frame is just the screen before it. Frames
//! therefore don't wait for each other's results, and batches of them can go to threads of their own.

mod frame;
mod table;

use std::collections::VecDeque;
use std::io::Write;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use frame::Packer;
use gif::{Encoder, Extension, Frame, Repeat};
use mode13h_core::vga::Screen;

use super::indexed::Enlarger;
use super::{Canvas, SOFTWARE};

/// Delays are in hundredths of a second. Viewers show a frame with a shorter delay for much longer.
pub const SHORTEST_DELAY: u64 = 2;
const FRAMES_PER_BATCH: usize = 12;
/// More would only wait for the one thread that renders.
const MAX_THREADS: usize = 8;

/// A GIF on its way into a file, or into memory.
pub struct GifStream<W: Write> {
    encoder: Encoder<W>,
    delays: Delays,
    packer: Arc<Packer>,
    /// The last screen that was sent off, and then those that wait.
    batch: Vec<Screen>,
    /// A browser has none.
    threads: usize,
    packing: VecDeque<JoinHandle<Vec<Frame<'static>>>>,
}

impl<W: Write> GifStream<W> {
    /// It begins with the first frame, whose colours go in the header.
    pub fn begin(sink: W, canvas: Canvas, mut delays: Delays, first: &Screen) -> Result<Self> {
        let enlarger = Enlarger::new(canvas);
        let (screen, bars) = enlarger.with_bars(first);
        let (packer, first) = Packer::beginning_with(&screen, bars, enlarger);
        let mut encoder = Encoder::new(sink, first.width, first.height, &packer.shared_colors())?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.write_raw_extension(Extension::Comment.into(), &[SOFTWARE.as_bytes()])?;
        encoder.write_lzw_pre_encoded_frame(&Frame { delay: delays.next(), ..first })?;
        let threads = thread::available_parallelism().map_or(0, usize::from).min(MAX_THREADS);
        let (packer, batch) = (Arc::new(packer), vec![screen]);
        Ok(Self { encoder, delays, packer, batch, threads, packing: VecDeque::new() })
    }

    pub fn add(&mut self, screen: &Screen) -> Result<()> {
        self.batch.push(self.packer.enlarger().with_bars(screen).0);
        if self.batch.len() > FRAMES_PER_BATCH {
            self.send_batch()?;
            self.write_all_but(self.threads)?;
        }
        Ok(())
    }

    pub fn end(mut self) -> Result<W> {
        self.send_batch()?;
        self.write_all_but(0)?;
        Ok(self.encoder.into_inner()?)
    }

    fn send_batch(&mut self) -> Result<()> {
        let next = self.batch.last().cloned().into_iter().collect();
        let (batch, packer) = (std::mem::replace(&mut self.batch, next), self.packer.clone());
        if self.threads == 0 {
            return self.write(packer.changes(&batch));
        }
        self.packing.push_back(thread::Builder::new().spawn(move || packer.changes(&batch))?);
        Ok(())
    }

    /// Waits for the oldest batches, which is what keeps memory from growing.
    fn write_all_but(&mut self, batches: usize) -> Result<()> {
        while self.packing.len() > batches
            && let Some(batch) = self.packing.pop_front()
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
