//! Tracker music: MOD, S3M, XM and IT.
//!
//! `load` turns a file into a `Song`. The `Sequencer` walks its rows, with `command` saying what
//! each cell means, and `play` makes the sound. Reading a module plays it through once without
//! mixing, which finds its [`Score`] and leaves snapshots for seeking.
//!
//! The loaders and the player are our own because a show must seek to the exact sample and know
//! when each note begins, in safe Rust that also builds for the browser.

mod command;
mod load;
mod play;
mod score;
mod sequencer;
mod song;
#[cfg(test)]
mod tests;
mod timeline;

use std::sync::Arc;

use anyhow::{Result, ensure};

use self::play::PlayState;
pub use self::play::Playback;
pub use self::score::Score;
use self::timeline::Timeline;
use mode13h_core::math::Time;
use mode13h_formats::{File, TuneFormat};

use self::score::NoteOns;
use self::song::{ModuleFormat, Song, TempoUnit};

const SNAPSHOT_INTERVAL: Time = Time::from_seconds(20.0);
/// In ticks of one voice: an hour of 128 voices at the usual tempo is 23 million.
const MAX_WORK: usize = 25_000_000;
const MAX_NOTES: usize = 4_000_000;
const DEFAULT_ROWS_PER_BEAT: u8 = 4;

pub struct Module {
    song: Arc<Song>,
    snapshots: Vec<PlayState>,
    pub score: Score,
    pub has_other_songs: bool,
}

impl Module {
    pub fn read(file: &File, format: TuneFormat) -> Result<Self> {
        let format = match format {
            TuneFormat::S3m => ModuleFormat::S3m,
            TuneFormat::Xm => ModuleFormat::Xm,
            TuneFormat::It => ModuleFormat::It,
            _ => ModuleFormat::Mod,
        };
        let (mut song, warnings) = load::load(file.bytes(), format)?;
        let timeline = timeline_of(&mut song)?;
        let (snapshots, note_ons) = precalculate(&song, timeline.length)?;
        let rows_per_beat = match song.tempo_unit {
            TempoUnit::BeatsAMinute { rows_per_beat } => rows_per_beat,
            _ => DEFAULT_ROWS_PER_BEAT,
        };
        let score = Score::new(timeline.rows, timeline.length, rows_per_beat.into(), note_ons);
        warnings.iter().for_each(|warning| file.warn(warning));
        Ok(Self { song: song.into(), snapshots, score, has_other_songs: timeline.has_other_songs })
    }

    pub fn title(&self) -> String {
        self.song.charset.decode(&self.song.title)
    }

    /// The instruments' names, or the samples' where there are only those. Many are empty.
    pub fn instruments(&self) -> Vec<String> {
        self.song.instruments.iter().map(|it| self.song.charset.decode(&it.name)).collect()
    }

    /// Its samples are exactly those that playing from the start would give.
    pub fn play(&self, rate: u32, from: Time) -> Playback {
        Playback::new(&self.song, &self.snapshots, from..self.score.length(), rate)
    }
}

/// Nothing marks a MOD from before there were tempos, but taking its long pauses for slow tempos
/// makes it drag on.
fn timeline_of(song: &mut Song) -> Result<Timeline> {
    const DRAGGING: Time = Time::from_seconds(480.0);
    let timeline = Timeline::of(song)?;
    if song.rules.may_lack_tempos && timeline.length >= DRAGGING {
        song.rules.lacks_tempos = true;
        match Timeline::of(song) {
            Ok(shorter) if shorter.length < timeline.length => return Ok(shorter),
            _ => song.rules.lacks_tempos = false,
        }
    }
    Ok(timeline)
}

fn precalculate(song: &Song, length: Time) -> Result<(Vec<PlayState>, NoteOns)> {
    let mut state = PlayState::new(song);
    let (mut snapshots, mut note_ons) = (vec![state.clone()], NoteOns::new(song.channels.len()));
    let (mut work, mut notes) = (0, 0);
    while state.tick.end() < length && state.advance(song) {
        let now = state.tick.start;
        for note in state.note_ons() {
            note_ons.add(now, note.channel, note.instrument);
        }
        if now >= SNAPSHOT_INTERVAL * snapshots.len() as u64 {
            snapshots.push(state.clone());
        }
        (work, notes) = (work + state.work(), notes + state.note_ons().len());
        ensure!(
            work <= MAX_WORK,
            "it is over the limit of 25 million ticks, summed over its voices"
        );
        ensure!(notes <= MAX_NOTES, "it is over the limit of 4 million notes");
    }
    Ok((snapshots, note_ons))
}
