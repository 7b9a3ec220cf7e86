//! The layers that are running, and how each is found, started or carried on.

use anyhow::Result;

use super::precalc::Precalc;
use super::running::RunningLayer;
use crate::reel::Cue;
use crate::reel::{Playhead, Reel, Turn};

pub struct LayerPool {
    seed: u64,
    /// Each layer has the take of the part that it is playing in.
    running: Vec<(u64, RunningLayer)>,
    /// The next part's layers, and the take during which they were asked for.
    precalc: Option<(u64, Precalc)>,
}

impl LayerPool {
    pub fn new(seed: u64) -> Self {
        Self { seed, running: Vec::new(), precalc: None }
    }

    /// The next part is made once for each part, when its transition is over.
    pub fn can_precalculate(&self, playhead: &Playhead) -> bool {
        let asked_during = self.precalc.as_ref().map(|(take, _)| *take);
        playhead.handover().is_none() && asked_during != Some(playhead.current().take)
    }

    /// The work of making the next part, when it is time for that.
    pub fn precalculate(&mut self, playhead: &Playhead) -> Option<Precalc> {
        if !self.can_precalculate(playhead) {
            return None;
        }
        let (reel, next) = (playhead.reel(), playhead.upcoming());
        let turns = reel.turns(next).filter(|turn| reel.layer(*turn).link.is_none()).collect();
        let precalc = Precalc::new(reel.clone(), turns, self.seed);
        self.precalc = Some((playhead.current().take, precalc.clone()));
        Some(precalc)
    }

    /// Forgets the next part's layers, whose options have changed.
    pub fn cancel_precalc(&mut self) {
        self.precalc = None;
    }

    pub fn stop(&mut self, cue: Cue, height: usize) {
        if let Some(place) = self.place_of(cue.take, height) {
            self.running.swap_remove(place);
        }
    }

    /// Stops every layer but those of these takes.
    pub fn keep_only(&mut self, takes: [u64; 2]) {
        self.running.retain(|(take, _)| takes.contains(take));
    }

    pub fn get(&self, cue: Cue, height: usize) -> Option<&RunningLayer> {
        self.place_of(cue.take, height).map(|place| &self.running[place].1)
    }

    pub fn get_mut(&mut self, cue: Cue, height: usize) -> Option<&mut RunningLayer> {
        self.place_of(cue.take, height).map(|place| &mut self.running[place].1)
    }

    /// The layer for a turn in this take, which is started or carried on if it isn't there yet.
    pub fn call(&mut self, reel: &Reel, take: u64, turn: Turn) -> Result<&mut RunningLayer> {
        let place = match self.place_of(take, turn.height) {
            Some(place) => place,
            None => {
                let layer = self.bring_to(reel, turn)?;
                self.running.push((take, layer));
                self.running.len() - 1
            }
        };
        Ok(&mut self.running[place].1)
    }

    /// Walks back along the layer's chain to a running layer or to its head, and then on again.
    fn bring_to(&mut self, reel: &Reel, mut turn: Turn) -> Result<RunningLayer> {
        let mut ahead = Vec::new();
        let mut layer = loop {
            let Some(before) = reel.turn_before(turn) else { break self.start(reel, turn)? };
            ahead.push(turn);
            let is_it =
                |layer: &RunningLayer| layer.turn() == before && layer.can_go_on_at(turn.began);
            if let Some(place) = self.running.iter().position(|(_, layer)| is_it(layer)) {
                break self.running.swap_remove(place).1;
            }
            turn = before;
        };
        ahead.into_iter().rev().try_for_each(|turn| layer.go_on_to(reel, turn))?;
        Ok(layer)
    }

    fn start(&self, reel: &Reel, turn: Turn) -> Result<RunningLayer> {
        let rehearsed = self.precalc.as_ref().and_then(|(_, precalc)| precalc.take(turn));
        rehearsed.unwrap_or_else(|| RunningLayer::start(reel, turn, self.seed))
    }

    fn place_of(&self, take: u64, height: usize) -> Option<usize> {
        self.running.iter().position(|(its, layer)| *its == take && layer.turn().height == height)
    }
}
