//! Sends frames no faster than the terminal takes them.
//!
//! Writing happens on a thread of its own, so keys work while a write is stuck. But SSH accepts
//! megabytes before a write sticks, and the picture would fall minutes behind. So each frame ends
//! by asking where the cursor is, and the answer serves as a receipt.

use std::collections::VecDeque;
use std::io::{Result, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

const ASK_FOR_RECEIPT: &str = "\x1b[6n";
/// A distant terminal may have one more frame on its way for each of these in the round trip.
const FRAME_TIME: Duration = Duration::from_millis(33);
/// A receipt that takes longer than this is lost.
const PATIENCE: Duration = Duration::from_secs(10);
/// A terminal that has never answered in this long never will.
const FIRST_PATIENCE: Duration = Duration::from_millis(500);

pub struct Link {
    writer: Sender<String>,
    unwritten: Arc<AtomicUsize>,
    /// When each receipt that is still owed was asked for.
    owed: VecDeque<Instant>,
    /// The quickest yet. Nothing, until the terminal has shown that it answers.
    round_trip: Option<Duration>,
}

impl Link {
    pub fn open(greeting: &str) -> Result<Self> {
        let (writer, texts) = mpsc::channel::<String>();
        let unwritten = Arc::new(AtomicUsize::new(0));
        let count = unwritten.clone();
        std::thread::Builder::new().spawn(move || {
            let mut stdout = std::io::stdout();
            for text in texts {
                // A terminal that has gone is noticed by reading it.
                let _ = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
                count.fetch_sub(1, Ordering::SeqCst);
            }
        })?;
        let link = Self { writer, unwritten, owed: [Instant::now()].into(), round_trip: None };
        link.write([greeting, ASK_FOR_RECEIPT].concat());
        Ok(link)
    }

    pub fn write(&self, text: String) {
        self.unwritten.fetch_add(1, Ordering::SeqCst);
        let _ = self.writer.send(text);
    }

    pub fn send_frame(&mut self, mut frame: String) {
        if self.round_trip.is_some() {
            self.owed.push_back(Instant::now());
            frame.push_str(ASK_FOR_RECEIPT);
        }
        self.write(frame);
    }

    pub fn take_receipt(&mut self) {
        if let Some(took) = self.owed.pop_front().map(|asked| asked.elapsed()) {
            self.round_trip = Some(self.round_trip.map_or(took, |quickest| quickest.min(took)));
        }
    }

    /// Whether a frame sent now would only wait in a queue.
    pub fn is_behind(&mut self) -> bool {
        self.owed.retain(|asked| asked.elapsed() < PATIENCE);
        let on_their_way = |trip: Duration| 2 + trip.div_duration_f32(FRAME_TIME) as usize;
        self.is_writing()
            || self.round_trip.is_some_and(|trip| self.owed.len() >= on_their_way(trip))
    }

    /// Whether anything has yet to be written, or to be answered.
    pub fn is_busy(&self) -> bool {
        let will_come =
            |asked: &Instant| self.round_trip.is_some() || asked.elapsed() < FIRST_PATIENCE;
        self.is_writing() || self.owed.iter().any(will_come)
    }

    fn is_writing(&self) -> bool {
        self.unwritten.load(Ordering::SeqCst) > 0
    }
}
