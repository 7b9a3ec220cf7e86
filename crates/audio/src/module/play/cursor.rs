//! A place in a sample. It only moves forwards: a ping-pong loop is unfolded into one twice as
//! long, so that any distance can be covered in one step.

use crate::module::song::Loop;

/// Positions are 32.32 fixed point: this is one frame.
pub const FRAME: u64 = 1 << 32;

#[derive(Clone, Copy, Default)]
pub struct SampleCursor {
    pub position: u64,
    pub repeat: Option<Loop>,
}

impl SampleCursor {
    pub fn at(frame: u64, repeat: Option<Loop>) -> Self {
        Self { position: frame * FRAME, repeat }
    }

    pub fn at_start_of(repeat: Option<Loop>) -> Self {
        Self::at(repeat.map_or(0, |repeat| repeat.start), repeat)
    }

    pub fn frame(self) -> u64 {
        self.position / FRAME
    }

    /// How far it is to the end of its loop, or failing that, of a sample of so many frames.
    pub fn distance_to_end(self, frames: usize) -> u64 {
        let position = self.folded(self.frame()) * FRAME + self.position % FRAME;
        (self.repeat.map_or(frames as u64, |repeat| repeat.end) * FRAME).saturating_sub(position)
    }

    pub fn advance(&mut self, distance: u64) {
        self.position += distance;
        self.go_round();
    }

    /// Past its loop, it lands a frame into the loop or later, so that the frame before it is the
    /// one that was really played.
    #[inline]
    fn go_round(&mut self) {
        let Some(repeat) = self.repeat else { return };
        let (start, length) = ((repeat.start + 1) * FRAME, unfolded_length(repeat) * FRAME);
        if self.position >= start + length {
            self.position = start + (self.position - start) % length;
        }
    }

    /// Goes on from the same frame of the sample, under another loop.
    pub fn change_loop(&mut self, repeat: Option<Loop>) {
        if repeat != self.repeat {
            let position = self.folded(self.frame()) * FRAME + self.position % FRAME;
            *self = Self { position, repeat };
        }
    }

    /// Takes the [`taps`](Self::taps) here, and after each `step`.
    pub fn gather(mut self, frames: &[i16], step: u64, fours: &mut [[i16; 4]]) {
        let straight = self.repeat.map_or(frames, |repeat| &frames[..repeat.end as usize]);
        for four in fours {
            // Away from the ends the four lie side by side, and there is no loop to think of.
            let first = (self.frame() as usize).wrapping_sub(1);
            if first < straight.len().saturating_sub(3) {
                four.copy_from_slice(&straight[first..first + 4]);
            } else {
                self.go_round();
                *four = self.taps(frames, |_, value| value);
            }
            self.position += step;
        }
    }

    /// The same, slowly, with each frame's value changed by a function.
    pub fn gather_through(
        mut self,
        frames: &[i16],
        step: u64,
        fours: &mut [[i16; 4]],
        heard: impl Fn(usize, i16) -> i16,
    ) {
        for four in fours {
            *four = self.taps(frames, &heard);
            self.advance(step);
        }
    }

    /// The four frames around it, of which it lies between the middle two.
    #[inline]
    fn taps(self, frames: &[i16], heard: impl Fn(usize, i16) -> i16) -> [i16; 4] {
        let value = |frame: u64| {
            let frame = self.folded(frame) as usize;
            frames.get(frame).map_or(0, |&value| heard(frame, value))
        };
        let at = self.frame();
        [at.saturating_sub(1), at, at + 1, at + 2].map(value)
    }

    /// The sample's frame that an unfolded one stands for.
    #[inline]
    fn folded(self, frame: u64) -> u64 {
        let Some(repeat) = self.repeat.filter(|repeat| frame >= repeat.end) else { return frame };
        let (mut into, length) = (frame - repeat.start, unfolded_length(repeat));
        if into >= length {
            into %= length;
        }
        let is_forwards = into < repeat.end - repeat.start;
        if is_forwards { repeat.start + into } else { repeat.start + (length - 1 - into) }
    }
}

fn unfolded_length(repeat: Loop) -> u64 {
    repeat.end - repeat.start + repeat.reverse_frames
}
