//! Draws whatever a playhead points at.

use std::collections::BTreeSet;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use super::live::LivePart;
use super::playhead::Cue;
use super::transition::Look;
use super::{Mixer, Playhead, Sheet, Slide};
use crate::effect::Input;
use crate::math::Time;
use crate::vga::Color;

/// The running parts of one reel, and the frame that they make.
pub struct Stage {
    seed: u64,
    /// The current part and the outgoing one, by take.
    running: Vec<(u64, LivePart)>,
    /// A part that is being made on another thread, by its place in the reel.
    prepared: Option<(usize, JoinHandle<Result<LivePart>>)>,
    /// The slides whose files turned out to be unreadable, and what is yet to be said of them.
    broken: BTreeSet<usize>,
    warnings: Vec<String>,
    most_ticks: u64,
    input: Input,
    mixer: Mixer,
    frame: Sheet,
}

impl Stage {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            running: Vec::new(),
            prepared: None,
            broken: BTreeSet::new(),
            warnings: Vec::new(),
            most_ticks: u64::MAX,
            input: Input::default(),
            mixer: Mixer::default(),
            frame: Sheet::default(),
        }
    }

    /// An empty stage with the same seed.
    pub fn emptied(&self) -> Self {
        Self::new(self.seed)
    }

    /// The next frame simulates no more than this much of the time that leads up to it.
    pub fn limit_catching_up(&mut self, most: Time) {
        self.most_ticks = most.ticks();
    }

    /// What the current part's next tick will see.
    pub fn input(&mut self) -> &mut Input {
        &mut self.input
    }

    /// The frame that was last rendered.
    pub fn frame(&self) -> &Sheet {
        &self.frame
    }

    /// How many colours each layer of a running part uses.
    pub fn color_counts(&self, cue: Cue) -> impl Iterator<Item = usize> {
        let running = self.running.iter().filter(move |(take, _)| *take == cue.take);
        running.flat_map(|(_, part)| part.color_counts())
    }

    /// What a running part wants read, if anything.
    pub fn words(&self, cue: Cue) -> Option<&[(String, Color)]> {
        self.running.iter().find(|(take, _)| *take == cue.take)?.1.words()
    }

    /// Whether a cue is a slide that has nothing to show.
    pub fn is_broken(&self, cue: Cue) -> bool {
        self.broken.contains(&cue.part)
    }

    /// What went wrong since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Starts making the next part on another thread, so that its first frame isn't late.
    pub fn look_ahead(&mut self, playhead: &Playhead) {
        if self.prepared.is_none() && playhead.handover().is_none() {
            let (reel, part, seed) = (playhead.reel().clone(), playhead.upcoming(), self.seed);
            let making = thread::Builder::new()
                .spawn(move || LivePart::new(&reel.parts[part], &reel.soundtrack, seed));
            self.prepared = making.ok().map(|thread| (part, thread));
        }
    }

    pub fn render(&mut self, playhead: &Playhead) -> Result<&Sheet> {
        let current = playhead.current();
        let (outgoing, look) = match playhead.handover() {
            Some((handover, progress)) => (handover.outgoing, handover.transition.look(progress)),
            None => (current, Look::New(Color::BLACK, 0.0)),
        };
        self.running.retain(|(take, _)| [current.take, outgoing.take].contains(take));
        match look {
            Look::Old(color, amount) => self.show(playhead, outgoing, color, amount)?,
            Look::New(color, amount) => self.show(playhead, current, color, amount)?,
            Look::Both(mask, level) => {
                let places = [self.run(playhead, outgoing)?, self.run(playhead, current)?];
                let [(_, old), (_, new)] = self.running.get_disjoint_mut(places)?;
                self.mixer.blend(
                    [old.draw(outgoing), new.draw(current)],
                    mask,
                    level,
                    &mut self.frame,
                );
            }
        }
        self.most_ticks = u64::MAX;
        Ok(&self.frame)
    }

    fn show(&mut self, playhead: &Playhead, cue: Cue, tint: Color, amount: f32) -> Result<()> {
        let place = self.run(playhead, cue)?;
        self.mixer.stack(self.running[place].1.draw(cue), &mut self.frame);
        if amount > 0.0 {
            self.frame.screen.palette.fade(tint, amount);
        }
        Ok(())
    }

    /// Brings a cue's part up to its time, starting it if need be, and says where it is kept.
    fn run(&mut self, playhead: &Playhead, cue: Cue) -> Result<usize> {
        let running = self.running.iter().position(|(take, _)| *take == cue.take);
        let place = running.unwrap_or(self.running.len());
        if running.is_none() {
            let reel = playhead.reel();
            let part = match self.prepared.take().filter(|(part, _)| *part == cue.part) {
                Some((_, thread)) => thread.join().map_err(|_| anyhow!("an effect panicked"))?,
                None => LivePart::new(&reel.parts[cue.part], &reel.soundtrack, self.seed),
            };
            let part = match part {
                Err(error) if reel.parts[cue.part].slide.is_some() => {
                    self.warnings
                        .extend(self.broken.insert(cue.part).then(|| Slide::skipped(&error)));
                    LivePart::blank()
                }
                part => part?,
            };
            self.running.push((cue.take, part));
        }
        let input = if cue == playhead.current() { &mut self.input } else { &mut Input::default() };
        self.running[place].1.catch_up(cue, self.most_ticks, input);
        Ok(place)
    }
}
