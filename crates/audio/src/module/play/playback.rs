//! Plays a performance as samples, from any moment.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use mode13h_core::math::Time;

use super::filter::LowPass;
use super::mixer::{BLOCK, Bus};
use super::state::PlayState;
use crate::module::song::{ModuleFormat, Song};
use crate::sample::{SILENCE, Sample};

/// How often the filters hand over. The longest ringing falls by 100 dB in this time.
const FILTER_MEMORY: Time = Time::from_seconds(0.5);

/// A module being played once through, and then silence.
pub struct Playback {
    song: Arc<Song>,
    state: PlayState,
    rate: u32,
    /// The next sample, and the one that the song ends at.
    position: u64,
    end: u64,
    peaks: Vec<u16>,
}

impl Playback {
    /// `snapshots` are the song's state at some moments, in order, and first at its start.
    pub fn new(song: &Arc<Song>, snapshots: &[PlayState], span: Range<Time>, rate: u32) -> Self {
        let goal = span.start.min(span.end);
        // Pre-roll: the filters must be fed all that they will remember at the goal.
        let run_up = FILTER_MEMORY * goal.div_rem(FILTER_MEMORY).0.saturating_sub(1);
        let has_filter = song.format == ModuleFormat::It || !song.macros.is_empty();
        let start = if has_filter { run_up } else { goal };
        let earlier = snapshots.partition_point(|snapshot| snapshot.tick.start <= start);
        let mut playback = Self {
            song: song.clone(),
            state: snapshots[earlier - 1].clone(),
            rate,
            position: start.samples(rate),
            end: span.end.samples(rate),
            peaks: vec![0; song.channels.len()],
        };
        playback.fill(&mut vec![SILENCE; (goal.samples(rate) - playback.position) as usize]);
        playback.peaks.fill(0);
        playback
    }

    pub fn fill(&mut self, mut samples: &mut [Sample]) {
        let handovers = FILTER_MEMORY.samples(self.rate);
        while !samples.is_empty() && self.position < self.end {
            let tick_end = self.state.tick.end().samples(self.rate);
            if tick_end <= self.position {
                if !self.state.advance(&self.song) {
                    break;
                }
                continue;
            }
            if self.position.is_multiple_of(handovers) {
                let filters = self.state.voices().0.flat_map(|voice| &mut voice.filters);
                filters.for_each(LowPass::hand_over);
            }
            let room = (tick_end - self.position).min(handovers - self.position % handovers);
            let (block, rest) = samples.split_at_mut(samples.len().min(BLOCK).min(room as usize));
            self.mix(block);
            (self.position, samples) = (self.position + block.len() as u64, rest);
        }
        samples.fill(SILENCE);
    }

    /// Each channel's peak since they were last taken, before the song's own gain.
    pub fn take_peaks(&mut self) -> impl Iterator<Item = u16> {
        self.peaks.iter_mut().map(std::mem::take)
    }

    /// The samples all lie in one tick.
    fn mix(&mut self, samples: &mut [Sample]) {
        let span = self.position..self.position + samples.len() as u64;
        let mut bus = Bus::new(self.state.tick, span, self.rate);
        let (voices, inversions) = self.state.voices();
        for voice in voices {
            let peak = dispatch!(Level::new(), _ => bus.add(&self.song, voice, inversions)) as u16;
            self.peaks[voice.channel] = self.peaks[voice.channel].max(peak);
        }
        bus.write(samples, self.song.gain);
    }
}
