//! Keeps the ticks that have been measured.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use super::block::Block;
use super::gauge::{Gauge, voices};
use crate::music::sound::Sound;

/// How many ticks the other thread may get ahead by.
const LEAD: usize = 700;

pub struct Cache {
    kept: Vec<(Block, Vec<u16>)>,
    coming: Receiver<(Block, Vec<u16>)>,
}

impl Cache {
    pub fn new(sound: Arc<Sound>) -> Self {
        let (sender, coming) = mpsc::sync_channel(LEAD);
        // After a failure the tune looks silent. Whatever plays it says why.
        let _ = std::thread::Builder::new().spawn(move || {
            let mut gauge = Gauge::new(&sound, 0)?;
            for _ in 0..=sound.length().ticks() {
                let mut peaks = vec![0; voices(&sound)];
                sender.send((gauge.measure(&mut peaks)?, peaks))?;
            }
            anyhow::Ok(())
        });
        Self { kept: Vec::new(), coming }
    }

    pub fn block(&mut self, tick: u64) -> &Block {
        self.at(tick).map_or(&Block::SILENT, |(block, _)| block)
    }

    pub fn peak(&mut self, tick: u64, voice: usize) -> u16 {
        self.at(tick).and_then(|(_, peaks)| peaks.get(voice).copied()).unwrap_or(0)
    }

    fn at(&mut self, tick: u64) -> Option<&(Block, Vec<u16>)> {
        let missing = (tick as usize + 1).saturating_sub(self.kept.len());
        self.kept.extend(self.coming.iter().take(missing));
        self.kept.get(tick as usize)
    }
}
