//! ProTracker's invert loop (EFx), which turns a loop's frames upside down one after another.

use std::collections::BTreeMap;

use super::channel::Channel;
use crate::module::song::Song;

/// The frames that are upside down, as a bit set for each sample that has any. The song's own
/// samples stay as they are, so that a seek can go back.
#[derive(Clone, Default)]
pub struct Inversions(BTreeMap<usize, Vec<u64>>);

impl Inversions {
    /// Gives a function from a frame and its value to what is heard, if the sample has changed.
    pub fn of(&self, sample: usize) -> Option<impl Fn(usize, i16) -> i16> {
        let words = self.0.get(&sample)?;
        Some(|frame: usize, value: i16| {
            let is_inverted =
                words.get(frame / 64).is_some_and(|word| word >> (frame % 64) & 1 != 0);
            if is_inverted { value ^ !0xFF } else { value }
        })
    }
}

/// A channel's way through its loop.
#[derive(Clone, Copy, Default)]
pub struct Inverter {
    pub speed: u8,
    pub frame: u64,
    count: u8,
}

impl Channel {
    /// ProTracker's invert loop (EFx), which turns a loop's frames upside down one after another.
    pub fn invert_loop(&mut self, song: &Song, inversions: &mut Inversions) {
        /// A frame is turned each time that these add up to 128.
        const STEPS: [u8; 16] = [0, 5, 6, 7, 8, 10, 11, 13, 16, 19, 22, 26, 32, 43, 64, 128];
        let (Some(voice), it) = (&self.voice, &mut self.inverter) else { return };
        let Some(repeat) = song.samples[voice.sample].repeat else { return };
        it.count += STEPS[usize::from(it.speed)];
        if it.count >= 128 {
            it.count = 0;
            it.frame = if it.frame + 1 < repeat.end - repeat.start { it.frame + 1 } else { 0 };
            let words = inversions.0.entry(voice.sample).or_default();
            words.resize(repeat.end.div_ceil(64) as usize, 0);
            let frame = (repeat.start + it.frame) as usize;
            words[frame / 64] ^= 1 << (frame % 64);
        }
    }
}
