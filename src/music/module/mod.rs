//! Tracker music: MOD, S3M, XM and IT.

mod bytes;
mod guard;
mod openmpt;
mod s3m;
mod score;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use anyhow::{Result, anyhow, ensure};
use xmrs::core::cell::Cell;
use xmrs::core::daw::automation::{AutomationTarget, LaneKind};
use xmrs::core::effect::TrackEffect;
use xmrs::prelude::Module as Song;
use xmrsplayer::prelude::{ChannelsContext, ChannelsObserver, XmrsPlayer};

use self::bytes::word;
pub use self::score::Score;
use self::score::Strikes;
use super::{RATE, SILENCE, Sample};
use crate::formats::TuneFormat;
use crate::math::Time;

const MOST_SECONDS: f64 = 3600.0;
/// A seek runs through the score without mixing, which leaves every sample at its start. Mixing
/// this much before the goal lets the notes that still sound there get to the right place.
const RUN_UP: Time = Time::from_seconds(8.0);

/// Where an XM says how many channels it has.
const XM_CHANNELS: usize = 68;

pub struct Module {
    song: Song,
    pub score: Score,
    pub has_other_songs: bool,
}

impl Module {
    pub fn read(bytes: &[u8], format: TuneFormat) -> Result<Self> {
        let mut bytes = bytes.to_vec();
        guard::in_good_time(move || {
            if format == TuneFormat::S3m {
                s3m::tidy(&mut bytes);
            }
            let song = match format {
                TuneFormat::S3m => Song::load_s3m(&bytes),
                TuneFormat::Xm => Song::load_xm(&bytes),
                TuneFormat::It => Song::load_it(&bytes),
                _ => Song::load_mod(&bytes),
            };
            let mut song = song.map_err(|error| anyhow!("it is damaged or cut short ({error})"))?;
            // The song itself only counts up to the last channel that has anything on it.
            let channels = song.get_num_channels().max(match format {
                TuneFormat::S3m => s3m::channels(&bytes),
                TuneFormat::Xm => word(&bytes, XM_CHANNELS).unwrap_or(0).min(255),
                TuneFormat::It => 1,
                _ => song.channel_defaults.len(),
            });
            let rows_per_beat = openmpt::restate_tempo(&mut song, &bytes);
            let score = score(&song, channels, rows_per_beat.unwrap_or(4.0))?;
            let has_other_songs = match format {
                TuneFormat::S3m => s3m::has_other_songs(&bytes),
                _ => song.timeline_map.entries.iter().any(|row| row.song > 0),
            };
            Ok(Self { song, score, has_other_songs })
        })
    }

    pub fn title(&self) -> &str {
        self.song.name.trim()
    }

    pub fn play(&self, rate: u32, from: Time) -> Result<Playback<'_>> {
        guard::without_panic(|| {
            let mut player = XmrsPlayer::new(&self.song, rate, 0);
            let (mut mixed, mut next_tick) = (0, Time::ZERO);
            while next_tick < from - RUN_UP && player.advance_trace_tick() {
                // Starting a tick uses up its first sample.
                mixed = next_tick.samples(rate) + 1;
                next_tick += tick_length(player.get_bpm());
            }
            for _ in mixed..from.samples(rate) {
                player.sample(true);
            }
            Playback { player }
        })
    }
}

/// Of the first song.
fn score(song: &Song, channels: usize, rows_per_beat: f64) -> Result<Score> {
    let mut player = XmrsPlayer::new(song, RATE, 0);
    ensure!(player.duration_seconds() <= MOST_SECONDS, "it is over the limit of one hour");
    // Only the player knows where a sliding tempo gets to, and asking it is slow.
    let mut tempos = song.lanes_for(AutomationTarget::Bpm, 0);
    let tempo_slides = tempos.any(|lane| matches!(lane.kind, LaneKind::Slide { .. }));
    let (mut rows, mut strikes, mut now) = (Vec::new(), Strikes::new(channels), Time::ZERO);
    for row in song.timeline_map.entries.iter().filter(|row| row.song == 0) {
        rows.push(now);
        let cells = song.row_at_with_playhead(0, 0, row.row_idx as usize, row.tick);
        for tick in 0..usize::from(row.speed_at_row.max(1)) {
            for (channel, (cell, instrument)) in cells.iter().enumerate().take(channels) {
                if cell.event.is_trigger() && delay(cell) == tick {
                    strikes.add(now, channel, instrument.unwrap_or(0));
                }
            }
            let is_traced = tempo_slides && player.advance_trace_tick();
            now += tick_length(if is_traced { player.get_bpm() } else { row.bpm_at_row.into() });
        }
    }
    ensure!(!rows.is_empty(), "it has no patterns to play");
    Ok(Score::new(rows, now, rows_per_beat, strikes))
}

/// How many ticks into its row a note is played.
fn delay(cell: &Cell) -> usize {
    let ticks = cell.effects.iter().find_map(|effect| match effect {
        TrackEffect::NoteDelay(ticks) => Some(*ticks),
        _ => None,
    });
    ticks.unwrap_or(0)
}

/// At the usual 125 beats a minute, a tracker ticks with a PAL screen: 50 times a second.
fn tick_length(bpm: usize) -> Time {
    Time::from_seconds(2.5 / bpm.max(1) as f64)
}

pub struct Playback<'a> {
    player: XmrsPlayer<'a>,
}

impl Playback<'_> {
    pub fn fill(&mut self, samples: &mut [Sample]) -> Result<()> {
        guard::without_panic(|| {
            samples.fill_with(|| self.player.sample(true).map_or(SILENCE, Sample::from));
        })
    }

    /// Meters that rise to each channel's peak from now on.
    pub fn meter(&mut self, channels: usize) -> Meters {
        let meters = Meters((0..channels).map(|_| AtomicU16::new(0)).collect());
        self.player.add_audio_channels_observer(Box::new(meters.clone()));
        meters
    }
}

#[derive(Clone)]
pub struct Meters(Arc<[AtomicU16]>);

impl Meters {
    /// The peaks since they were last taken.
    pub fn take(&self) -> impl Iterator<Item = u16> {
        self.0.iter().map(|meter| meter.swap(0, Ordering::Relaxed))
    }
}

impl ChannelsObserver for Meters {
    fn on_channels(&mut self, context: &ChannelsContext) {
        for (meter, (left, right)) in self.0.iter().zip(context.channels) {
            let peak = left.unsigned_abs().max(right.unsigned_abs());
            meter.store(peak.max(meter.load(Ordering::Relaxed)), Ordering::Relaxed);
        }
    }
}
