//! Lossless, looping GIF files.
//!
//! Since nothing is lost, what a viewer shows before a frame is just the screen before it. Frames
//! therefore don't wait for each other's results, and batches of them go to threads of their own.

mod frame;
mod table;

use std::collections::VecDeque;
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};
use frame::Packer;
use gif::{Encoder, Frame, Repeat};

use super::indexed::Enlarger;
use super::whole_file::{Draft, cant_write};
use super::{Canvas, Recorder};
use crate::vga::Screen;

/// Delays are in hundredths of a second. Viewers show a frame with a shorter delay for much longer.
const SHORTEST_DELAY: u64 = 2;
const FRAMES_PER_BATCH: usize = 12;
/// More would only wait for the one thread that renders.
const MOST_THREADS: usize = 8;

pub struct Gif {
    path: PathBuf,
    canvas: Canvas,
    delays: Delays,
    threads: usize,
    /// It begins with the first frame, whose colours go in the header.
    stream: Option<Writing>,
    draft: Draft,
}

struct Writing {
    encoder: Encoder<BufWriter<File>>,
    packer: Arc<Packer>,
    /// The last screen that was sent off, and then those that wait.
    batch: Vec<Screen>,
    packing: VecDeque<JoinHandle<Vec<Frame<'static>>>>,
}

impl Gif {
    pub const MOST_FPS: u32 = 100 / SHORTEST_DELAY as u32;

    /// A file for this many frames, which together last `seconds`.
    pub fn start(path: &Path, canvas: Canvas, frames: u64, seconds: f64) -> Result<Self> {
        Ok(Self {
            path: path.into(),
            canvas,
            delays: Delays::new(frames, seconds),
            threads: thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS),
            stream: None,
            draft: Draft::of(path).with_context(|| cant_write(path))?,
        })
    }

    fn add(&mut self, screen: &Screen) -> Result<()> {
        let Some(stream) = &mut self.stream else { return self.begin(screen) };
        stream.batch.push(stream.packer.enlarger().with_bars(screen).0);
        if stream.batch.len() > FRAMES_PER_BATCH {
            stream.send_batch()?;
            stream.write_all_but(self.threads, &mut self.delays)?;
        }
        Ok(())
    }

    fn begin(&mut self, screen: &Screen) -> Result<()> {
        let enlarger = Enlarger::new(self.canvas);
        let (screen, bars) = enlarger.with_bars(screen);
        let (packer, first) = Packer::beginning_with(&screen, bars, enlarger);
        let file = BufWriter::with_capacity(1 << 16, self.draft.file().try_clone()?);
        let mut encoder = Encoder::new(file, first.width, first.height, &packer.shared_colors())?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.write_lzw_pre_encoded_frame(&Frame { delay: self.delays.next(), ..first })?;
        let (packer, batch) = (Arc::new(packer), vec![screen]);
        self.stream = Some(Writing { encoder, packer, batch, packing: VecDeque::new() });
        Ok(())
    }

    fn end(mut self) -> Result<u64> {
        let mut stream = self.stream.context("there are no frames")?;
        stream.send_batch()?;
        stream.write_all_but(0, &mut self.delays)?;
        stream.encoder.into_inner()?.into_inner().map_err(|error| error.into_error())?;
        Ok(self.draft.publish()?)
    }
}

impl Writing {
    fn send_batch(&mut self) -> Result<()> {
        let next = self.batch.last().cloned().into_iter().collect();
        let (batch, packer) = (std::mem::replace(&mut self.batch, next), self.packer.clone());
        self.packing.push_back(thread::Builder::new().spawn(move || packer.changes(&batch))?);
        Ok(())
    }

    /// Waits for the oldest batches, which is what keeps memory from growing.
    fn write_all_but(&mut self, batches: usize, delays: &mut Delays) -> Result<()> {
        for batch in self.packing.drain(..self.packing.len().saturating_sub(batches)) {
            for frame in batch.join().map_err(|_| anyhow!("the compressor panicked"))? {
                self.encoder
                    .write_lzw_pre_encoded_frame(&Frame { delay: delays.next(), ..frame })?;
            }
        }
        Ok(())
    }
}

impl Recorder for Gif {
    fn record(&mut self, screen: &Screen) -> Result<()> {
        self.add(screen).map_err(|error| blame(&self.path, &error))
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        let path = self.path.clone();
        self.end().map_err(|error| blame(&path, &error))
    }
}

/// The encoder's errors repeat their causes' words, so only the last is kept.
fn blame(path: &Path, error: &anyhow::Error) -> anyhow::Error {
    anyhow!("{}: {}", cant_write(path), error.root_cause())
}

/// Shares a length among frames in whole hundredths, carrying the remainder: 30 fps is 3, 4, 3.
struct Delays {
    hundredths: u64,
    frames: u64,
    carried: u64,
}

impl Delays {
    fn new(frames: u64, seconds: f64) -> Self {
        let hundredths = ((seconds * 100.0).round() as u64).max(SHORTEST_DELAY * frames);
        Self { hundredths, frames, carried: frames / 2 }
    }

    fn next(&mut self) -> u16 {
        let owed = self.carried + self.hundredths;
        self.carried = owed % self.frames;
        (owed / self.frames) as u16
    }
}
