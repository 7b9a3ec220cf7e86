//! Takes the terminal over, and gives it back however the show ends.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};
use termina::escape::csi::{Csi, Cursor};
use termina::{Event, EventReader, PlatformTerminal, Terminal};

use super::link::Link;
use crate::output::cleanup::{Cleanup, uninterrupted};
use crate::output::stderr;

/// The spare screen, no cursor, no wrapping at the edge, and reports of mouse drags.
const TAKE_OVER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h";
const GIVE_BACK: &str = "\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";
/// How long a stalled link can hold up the end.
const LONGEST_GOODBYE: Duration = Duration::from_secs(5);
/// For a terminal that doesn't know its size, such as one on a serial line.
const USUAL_SIZE: UVec2 = uvec2(80, 24);
const LARGEST_SIZE: UVec2 = uvec2(1920, 720);

/// Empty once the terminal has been given back.
type SharedTakeover = Mutex<Option<Taken>>;

pub struct Takeover {
    taken: Arc<SharedTakeover>,
    _giving_back: Cleanup,
}

struct Taken {
    terminal: PlatformTerminal,
    link: Link,
    events: Receiver<io::Result<Event>>,
}

impl Takeover {
    pub fn begin() -> Result<Self> {
        let held = uninterrupted();
        let taken = Arc::new(Mutex::new(Some(Taken::begin()?)));
        give_back_on_panic(Arc::downgrade(&taken));
        let shared = taken.clone();
        Ok(Self { taken, _giving_back: held.later(move || *lock(&shared) = None) })
    }

    /// Gives the terminal back for as long as `meanwhile` takes.
    pub fn lend(&self, meanwhile: impl FnOnce()) -> Result<()> {
        *lock(&self.taken) = None;
        meanwhile();
        let _held = uninterrupted();
        *lock(&self.taken) = Some(Taken::begin()?);
        Ok(())
    }

    /// Columns and rows.
    pub fn size(&self) -> UVec2 {
        let size =
            lock(&self.taken).as_ref().and_then(|taken| taken.terminal.get_dimensions().ok());
        size.map_or(USUAL_SIZE, |size| uvec2(size.cols.into(), size.rows.into()).min(LARGEST_SIZE))
    }

    /// Doesn't wait.
    pub fn next_event(&self) -> Result<Option<Event>> {
        let event = lock(&self.taken).as_mut().map(|taken| taken.next_event(Duration::ZERO));
        // If a signal closed it, the process is about to end: that is not an error to report.
        drop(uninterrupted());
        event.context("the show has stopped")?.context("lost the terminal")
    }

    pub fn is_behind(&self) -> bool {
        lock(&self.taken).as_mut().is_none_or(|taken| taken.link.is_behind())
    }

    pub fn send(&self, frame: String) {
        if let Some(taken) = lock(&self.taken).as_mut() {
            taken.link.send_frame(frame);
        }
    }
}

impl Taken {
    fn begin() -> io::Result<Self> {
        let mut terminal = PlatformTerminal::new()?;
        terminal.enter_raw_mode()?;
        let (events, link) = (listen(terminal.event_reader())?, Link::open(TAKE_OVER)?);
        stderr::hold_back();
        Ok(Self { terminal, link, events })
    }

    fn next_event(&mut self, wait: Duration) -> io::Result<Option<Event>> {
        let event = match self.events.recv_timeout(wait) {
            Ok(event) => event?,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::BrokenPipe.into()),
        };
        if let Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { .. })) = event {
            self.link.take_receipt();
        }
        Ok(Some(event))
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        self.link.write(GIVE_BACK.into());
        // A receipt that came after the end would be typed into the user's shell.
        let (began, moment) = (Instant::now(), Duration::from_millis(5));
        while self.link.is_busy() && began.elapsed() < LONGEST_GOODBYE {
            if self.next_event(moment).is_err() {
                break;
            }
        }
        let _ = self.terminal.event_reader().waker().wake();
        // Until the listener has gone, it could take keys that are meant for the shell.
        while self.next_event(moment).is_ok() && began.elapsed() < LONGEST_GOODBYE {}
        let _ = self.terminal.enter_cooked_mode();
        stderr::release();
    }
}

/// Reads input as it comes, until an error or a wake-up. Only the pause after it tells Esc from the
/// start of a sequence, and reading once a frame would lose that.
fn listen(reader: EventReader) -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, events) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        loop {
            let event = reader.read(|_| true);
            let is_last = event.is_err();
            if sender.send(event).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(events)
}

/// Unwinding would do it too, but only after the message had gone to the spare screen.
fn give_back_on_panic(taken: Weak<SharedTakeover>) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // The thread that panicked may be the one that holds the lock.
        if let Some(Ok(mut taken)) = taken.upgrade().as_deref().map(Mutex::try_lock) {
            *taken = None;
        }
        report(panic);
    }));
}

fn lock(taken: &SharedTakeover) -> MutexGuard<'_, Option<Taken>> {
    taken.lock().unwrap_or_else(PoisonError::into_inner)
}
