//! Tracker music: MOD, S3M, XM and IT.
//!
//! `load` turns a file into a `Song`. The `Sequencer` walks its rows, with `command` saying what
//! each cell means, and `play` makes the sound. Reading a module plays it through once without
//! mixing, which finds its [`Score`] and leaves bookmarks for seeking.

mod command;
mod load;
mod play;
mod route;
mod score;
mod sequencer;
mod song;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Result, ensure};

use self::play::Performance;
pub use self::play::Playback;
use self::route::Route;
pub use self::score::Score;
use mode13h_core::math::Time;
use mode13h_formats::{File, TuneFormat};

use self::score::Strikes;
use self::song::{ModuleFormat, Song, TempoUnit};

const BETWEEN_BOOKMARKS: Time = Time::from_seconds(20.0);
/// In ticks of one voice: an hour of 128 voices at the usual tempo is 23 million.
const MAX_WORK: usize = 25_000_000;
const MAX_NOTES: usize = 4_000_000;
const USUAL_ROWS_PER_BEAT: u8 = 4;

pub struct Module {
    song: Arc<Song>,
    bookmarks: Vec<Performance>,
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
        let route = route_of(&mut song)?;
        let (bookmarks, strikes) = precalculate(&song, route.length)?;
        let rows_per_beat = match song.tempo_unit {
            TempoUnit::BeatsAMinute { rows_per_beat } => rows_per_beat,
            _ => USUAL_ROWS_PER_BEAT,
        };
        let score = Score::new(route.rows, route.length, rows_per_beat.into(), strikes);
        warnings.iter().for_each(|warning| file.warn(warning));
        Ok(Self { song: song.into(), bookmarks, score, has_other_songs: route.has_other_songs })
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
        Playback::new(&self.song, &self.bookmarks, from..self.score.length(), rate)
    }
}

/// Nothing marks a MOD from before there were tempos, but taking its long pauses for slow tempos
/// makes it drag on.
fn route_of(song: &mut Song) -> Result<Route> {
    const DRAGGING: Time = Time::from_seconds(480.0);
    let route = Route::of(song)?;
    if song.rules.may_lack_tempos && route.length >= DRAGGING {
        song.rules.lacks_tempos = true;
        match Route::of(song) {
            Ok(shorter) if shorter.length < route.length => return Ok(shorter),
            _ => song.rules.lacks_tempos = false,
        }
    }
    Ok(route)
}

fn precalculate(song: &Song, length: Time) -> Result<(Vec<Performance>, Strikes)> {
    let mut performance = Performance::new(song);
    let (mut bookmarks, mut strikes) =
        (vec![performance.clone()], Strikes::new(song.channels.len()));
    let (mut work, mut notes) = (0, 0);
    while performance.tick.end() < length && performance.advance(song) {
        let now = performance.tick.start;
        for strike in performance.struck() {
            strikes.add(now, strike.channel, strike.instrument);
        }
        if now >= BETWEEN_BOOKMARKS * bookmarks.len() as u64 {
            bookmarks.push(performance.clone());
        }
        (work, notes) = (work + performance.work(), notes + performance.struck().len());
        ensure!(
            work <= MAX_WORK,
            "it is over the limit of 25 million ticks, summed over its voices"
        );
        ensure!(notes <= MAX_NOTES, "it is over the limit of 4 million notes");
    }
    Ok((bookmarks, strikes))
}
