//! Runs the layers that a playhead points at, and mixes their sheets into one frame.

use std::collections::BTreeSet;

use anyhow::Result;
use mode13h_core::math::Time;
use mode13h_core::vga::{Color, Tint};
use smallvec::SmallVec;

use super::compositor::Compositor;
use super::pool::LayerPool;
use super::precalc::Precalc;
use super::running::RunningLayer;
use super::sheet::LayerBuffer;
use crate::effect::Input;
use crate::reel::Cue;
use crate::reel::part::MAX_LAYERS;
use crate::reel::{Look, Part, Playhead, Reel, Slide, Turn};

/// The running layers of one reel, and the frame that they make.
pub struct Stage {
    pool: LayerPool,
    /// Whether any part is left out if its file turns out to be unreadable, and not only a slide.
    is_forgiving: bool,
    /// The parts that have been left out, and what is yet to be said of them.
    broken: BTreeSet<usize>,
    warnings: Vec<String>,
    most_ticks: u64,
    input: Input,
    compositor: Compositor,
    black: LayerBuffer,
    frame: LayerBuffer,
}

/// The layers of a part from the bottom up, each with the playing that it belongs to. For a layer
/// that has been handed on, that is the next part's.
type Stack = SmallVec<[(Cue, Turn); MAX_LAYERS]>;

impl Stage {
    pub fn new(seed: u64, is_forgiving: bool) -> Self {
        Self {
            pool: LayerPool::new(seed),
            is_forgiving,
            broken: BTreeSet::new(),
            warnings: Vec::new(),
            most_ticks: u64::MAX,
            input: Input::default(),
            compositor: Compositor::default(),
            black: LayerBuffer::of_colors(1),
            frame: LayerBuffer::default(),
        }
    }

    /// The next frame simulates no more than this much of the time that leads up to it.
    pub fn limit_catching_up(&mut self, most: Time) {
        self.most_ticks = self.most_ticks.min(most.ticks());
    }

    /// What the current part's layers will see in their next ticks.
    pub fn input(&mut self) -> &mut Input {
        &mut self.input
    }

    /// The frame that was last rendered.
    pub fn frame(&self) -> &LayerBuffer {
        &self.frame
    }

    pub fn frame_mut(&mut self) -> &mut LayerBuffer {
        &mut self.frame
    }

    /// A layer of a part, by its height in the stack, if it is running.
    pub fn layer(&self, cue: Cue, height: usize) -> Option<&RunningLayer> {
        self.pool.get(cue, height)
    }

    /// Has a running layer follow the value that `part` now gives one of its movable options.
    pub fn set_anew(&mut self, part: &Part, cue: Cue, height: usize, option: &str) -> Result<()> {
        self.pool.cancel_precalc();
        let Some(layer) = self.pool.get_mut(cue, height) else { return Ok(()) };
        layer.set_anew(&part.layers[height].values, option, cue.position())
    }

    /// Has a layer start again in the next frame, with the options that it has by then.
    pub fn restart(&mut self, cue: Cue, height: usize) {
        self.pool.cancel_precalc();
        self.pool.stop(cue, height);
    }

    /// Whether a cue is a part that has nothing to show.
    pub fn is_broken(&self, cue: Cue) -> bool {
        self.broken.contains(&cue.part)
    }

    /// What went wrong since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub fn can_precalculate(&self, playhead: &Playhead) -> bool {
        self.pool.can_precalculate(playhead)
    }

    /// The work of making the next part, when it is time for that.
    pub fn precalculate(&mut self, playhead: &Playhead) -> Option<Precalc> {
        self.pool.precalculate(playhead)
    }

    pub fn render(&mut self, playhead: &Playhead) -> Result<&LayerBuffer> {
        let (reel, current) = (&**playhead.reel(), playhead.current());
        let (outgoing, look) = match playhead.handover() {
            Some((handover, progress)) => (handover.outgoing, handover.transition.look(progress)),
            None => (current, Look::New(Tint::NONE)),
        };
        let new: Stack = reel.turns(current).map(|turn| (current, turn)).collect();
        let successor = |turn| new.iter().find(|(_, next)| reel.turn_before(*next) == Some(turn));
        let old: Stack = reel
            .turns(outgoing)
            .map(|turn| *successor(turn).unwrap_or(&(outgoing, turn)))
            .collect();
        // Carried layers are taken over before the part that had them is stopped.
        for &(cue, turn) in new.iter().filter(|(_, turn)| reel.layer(*turn).link.is_some()) {
            self.call(reel, cue, turn)?;
        }
        self.pool.keep_only([current.take, outgoing.take]);

        let (shown, tint): ([&[_]; 2], _) = match look {
            Look::Old(tint) => ([&old, &[]], tint),
            Look::New(tint) => ([&new, &[]], tint),
            Look::Both(..) => ([&old, &new], Tint::NONE),
        };
        let only_in_second = shown[1].iter().filter(|member| !shown[0].contains(member));
        for member @ &(cue, turn) in shown[0].iter().chain(only_in_second) {
            let is_carried = old.contains(member) && new.contains(member);
            self.run(reel, cue, turn, cue == current, if is_carried { Tint::NONE } else { tint })?;
        }
        if shown.iter().copied().flatten().any(|(cue, _)| *cue == current) {
            self.input.consume();
        }

        let [first, second] = shown.map(|stack| {
            let sheet = |(cue, turn): &(Cue, Turn)| Some(&self.pool.get(*cue, turn.height)?.sheet);
            let clear = reel.is_transparent().then_some(Some(&self.black));
            let sheets: Option<SmallVec<[_; MAX_LAYERS + 1]>> =
                clear.into_iter().chain(stack.iter().map(sheet)).collect();
            sheets.unwrap_or_else(|| SmallVec::from_elem(&self.black, 1))
        });
        match look {
            Look::Both(mask, level) => {
                self.compositor.blend([&first, &second], mask, level, &mut self.frame)
            }
            Look::Old(_) | Look::New(_) => self.compositor.stack(&first, &mut self.frame),
        }
        self.most_ticks = u64::MAX;
        Ok(&self.frame)
    }

    /// Brings a layer up to its cue's time, and has it paint its sheet.
    fn run(
        &mut self,
        reel: &Reel,
        cue: Cue,
        turn: Turn,
        is_current: bool,
        tint: Tint,
    ) -> Result<()> {
        let (input, most_ticks) = (std::mem::take(&mut self.input), self.most_ticks);
        if let Some(layer) = self.call(reel, cue, turn)? {
            let nothing = Input::default();
            layer.catch_up(cue.position(), most_ticks, if is_current { &input } else { &nothing });
            layer.draw(cue.position());
            layer.sheet.tint = tint;
            // An overlay that faded to black would leave a silhouette.
            if reel.is_transparent() && tint.color == Color::BLACK {
                layer.sheet.tint = Tint::NONE;
                layer.sheet.dither(1.0 - tint.amount);
            }
        }
        self.input = input;
        Ok(())
    }

    /// Finds or starts a layer. There is none if its part has been left out.
    fn call(&mut self, reel: &Reel, cue: Cue, turn: Turn) -> Result<Option<&mut RunningLayer>> {
        if self.is_broken(cue) {
            return Ok(None);
        }
        let part = &reel.parts[cue.part];
        match self.pool.call(reel, cue.take, turn) {
            Err(error) if part.slide.is_some() || (self.is_forgiving && part.has_unread_files) => {
                self.broken.insert(cue.part);
                self.warnings.push(Slide::skipped(&error));
                Ok(None)
            }
            layer => layer.map(Some),
        }
    }
}
