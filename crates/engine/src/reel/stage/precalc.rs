//! Making the next part's effects ahead of time, so that its first frame isn't late.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::running::RunningLayer;
use crate::reel::{Reel, Turn};

/// Work that any thread may do, or none: the stage does it itself if it must. Clones share it.
#[derive(Clone)]
pub struct Precalc {
    reel: Arc<Reel>,
    seed: u64,
    /// The layers that start afresh in the part.
    turns: Vec<Turn>,
    made: Arc<Mutex<Made>>,
}

/// One result for each of the turns, once the work is done, until the stage takes it.
type Made = Option<Vec<Option<Result<RunningLayer>>>>;

impl Precalc {
    pub(super) fn new(reel: Arc<Reel>, turns: Vec<Turn>, seed: u64) -> Self {
        Self { reel, seed, turns, made: Arc::default() }
    }

    pub fn run(&self) {
        drop(self.finished());
        // Otherwise the first frame that follows the music's loudness would wait for this.
        self.reel.soundtrack().tune().inspect(|tune| _ = tune.analysis().scale());
    }

    /// The layer for this turn, if it is one of these. This waits for a thread that is making it.
    pub(super) fn take(&self, turn: Turn) -> Option<Result<RunningLayer>> {
        let place = self.turns.iter().position(|rehearsed| *rehearsed == turn)?;
        self.finished().as_mut()?.get_mut(place)?.take()
    }

    fn finished(&self) -> MutexGuard<'_, Made> {
        let start = |turn: &Turn| Some(RunningLayer::start(&self.reel, *turn, self.seed));
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.get_or_insert_with(|| self.turns.iter().map(start).collect());
        made
    }
}
