//! A song being played, a tick at a time. It knows how each voice sounds but mixes nothing, so it
//! is quick to run ahead, the same at any sample rate, and can be copied to come back to.

use super::channel::{Channel, Globals, NoteOn};
use super::inversions::Inversions;
use super::lfo::Rng;
use super::voice::Voice;
use crate::module::sequencer::{Sequencer, Tick};
use crate::module::song::{FULL_GLOBAL_VOLUME, ModuleFormat, Song};

/// A song being played, a tick at a time. It knows how each voice sounds but mixes nothing, so it
/// is quick to run ahead, the same at any sample rate, and can be copied to come back to.
#[derive(Clone)]
pub struct PlayState {
    /// The one that is sounding. Before the first, it has no length.
    pub tick: Tick,
    sequencer: Sequencer,
    channels: Vec<Channel>,
    globals: Globals,
}

impl PlayState {
    pub fn new(song: &Song) -> Self {
        let channels = song.channels.iter().enumerate();
        Self {
            tick: Tick::default(),
            sequencer: Sequencer::new(song),
            channels: channels.map(|(index, &setup)| Channel::new(index, setup)).collect(),
            globals: Globals {
                global_volume: song.global_volume,
                rng: Rng::default(),
                inversions: Inversions::default(),
                background: Vec::new(),
                note_ons: Vec::new(),
                searched: 0,
            },
        }
    }

    /// Moves on to the next tick, and says whether there is one.
    pub fn advance(&mut self, song: &Song) -> bool {
        let Some(tick) = self.sequencer.advance(song) else { return false };
        let passed = std::mem::replace(&mut self.tick, tick).length;
        let globals = &mut self.globals;
        let last_global_volume = globals.global_volume;
        globals.note_ons.clear();
        globals.searched = 0;
        globals.background.retain_mut(|voice| {
            voice.pass(song, passed);
            !voice.is_over
        });
        for (channel, event) in self.channels.iter_mut().zip(&self.sequencer.events) {
            if let Some(voice) = &mut channel.voice {
                voice.pass(song, passed);
            }
            channel.play(song, event, tick, globals);
        }
        let global_level = globals.global_volume as f32 / FULL_GLOBAL_VOLUME as f32;
        for voice in sounding(&mut self.channels, &mut globals.background) {
            voice.has_fast_ramp |= globals.global_volume != last_global_volume;
            voice.prepare(song, global_level, &mut globals.rng);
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
        (sounding(&mut self.channels, &mut self.globals.background), &self.globals.inversions)
    }

    /// The notes that began on this tick.
    pub fn note_ons(&self) -> &[NoteOn] {
        &self.globals.note_ons
    }

    /// A measure of what this tick cost: how many channels and other voices it had to move.
    pub fn work(&self) -> usize {
        /// Moving a voice takes as long as looking at this many.
        const LOOKS: usize = 16;
        self.channels.len() + self.globals.background.len() + self.globals.searched / LOOKS
    }
}

fn sounding<'a>(
    channels: &'a mut [Channel],
    background: &'a mut [Voice],
) -> impl Iterator<Item = &'a mut Voice> {
    let own = channels.iter_mut().filter_map(|channel| channel.voice.as_mut());
    own.chain(background).filter(|voice| !voice.is_over)
}
