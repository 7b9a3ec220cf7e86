//! A song being played, a tick at a time. It knows how each voice sounds but mixes nothing, so it
//! is quick to run ahead, the same at any sample rate, and can be copied to come back to.

use super::channel::{Channel, Globals, Strike};
use super::inversions::Inversions;
use super::oscillator::Chance;
use super::voice::Voice;
use crate::module::sequencer::{Sequencer, Tick};
use crate::module::song::{FULL_GLOBAL_VOLUME, ModuleFormat, Song};

#[derive(Clone)]
pub struct Performance {
    /// The one that is sounding. Before the first, it has no length.
    pub tick: Tick,
    sequencer: Sequencer,
    channels: Vec<Channel>,
    shared: Globals,
}

impl Performance {
    pub fn new(song: &Song) -> Self {
        let channels = song.channels.iter().enumerate();
        Self {
            tick: Tick::default(),
            sequencer: Sequencer::new(song),
            channels: channels.map(|(index, &setup)| Channel::new(index, setup)).collect(),
            shared: Globals {
                global_volume: song.global_volume,
                chance: Chance::default(),
                inversions: Inversions::default(),
                left_behind: Vec::new(),
                struck: Vec::new(),
                searched: 0,
            },
        }
    }

    /// Moves on to the next tick, and says whether there is one.
    pub fn advance(&mut self, song: &Song) -> bool {
        let Some(tick) = self.sequencer.advance(song) else { return false };
        let passed = std::mem::replace(&mut self.tick, tick).length;
        let shared = &mut self.shared;
        let last_global_volume = shared.global_volume;
        shared.struck.clear();
        shared.searched = 0;
        shared.left_behind.retain_mut(|voice| {
            voice.pass(song, passed);
            !voice.is_over
        });
        for (channel, direction) in self.channels.iter_mut().zip(&self.sequencer.directions) {
            if let Some(voice) = &mut channel.voice {
                voice.pass(song, passed);
            }
            channel.play(song, direction, tick, shared);
        }
        let global_level = shared.global_volume as f32 / FULL_GLOBAL_VOLUME as f32;
        for voice in sounding(&mut self.channels, &mut shared.left_behind) {
            voice.is_jolted |= shared.global_volume != last_global_volume;
            voice.prepare(song, global_level, &mut shared.chance);
        }
        // FastTracker 2's envelopes run on after the sample's end, and a lone note takes them up.
        if song.format == ModuleFormat::Xm {
            let voices = self.channels.iter_mut().filter_map(|channel| channel.voice.as_mut());
            for voice in voices.filter(|voice| voice.is_over) {
                voice.shape.advance_envelopes(song, &song.instruments[voice.instrument]);
            }
        }
        true
    }

    /// The sounding voices, and what has been done to their samples.
    pub fn voices(&mut self) -> (impl Iterator<Item = &mut Voice>, &Inversions) {
        (sounding(&mut self.channels, &mut self.shared.left_behind), &self.shared.inversions)
    }

    /// The notes that began on this tick.
    pub fn struck(&self) -> &[Strike] {
        &self.shared.struck
    }

    /// A measure of what this tick cost: how many channels and other voices it had to move.
    pub fn work(&self) -> usize {
        /// Moving a voice takes as long as looking at this many.
        const LOOKS: usize = 16;
        self.channels.len() + self.shared.left_behind.len() + self.shared.searched / LOOKS
    }
}

fn sounding<'a>(
    channels: &'a mut [Channel],
    left_behind: &'a mut [Voice],
) -> impl Iterator<Item = &'a mut Voice> {
    let own = channels.iter_mut().filter_map(|channel| channel.voice.as_mut());
    own.chain(left_behind).filter(|voice| !voice.is_over)
}
