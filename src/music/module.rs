//! Tracker music: MOD, S3M, XM and IT.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use anyhow::{Result, anyhow, ensure};
use xmrs::prelude::Module as Song;
use xmrsplayer::prelude::{ChannelsContext, ChannelsObserver, XmrsPlayer};

use super::score::Score;
use super::{RATE, SILENCE, Sample, guard};
use crate::formats::TuneFormat;
use crate::math::Time;

const MOST_SECONDS: f64 = 3600.0;
/// A seek runs through the score without mixing, which leaves every sample at its start. Mixing
/// this much before the goal lets the notes that still sound there get to the right place.
const RUN_UP: Time = Time::from_seconds(8.0);

pub struct Module {
    song: Song,
    pub score: Score,
}

impl Module {
    pub fn read(bytes: &[u8], format: TuneFormat) -> Result<Self> {
        let bytes = bytes.to_vec();
        guard::in_good_time(move || {
            let song = match format {
                TuneFormat::S3m => Song::load_s3m(&bytes),
                TuneFormat::Xm => Song::load_xm(&bytes),
                TuneFormat::It => Song::load_it(&bytes),
                _ => Song::load_mod(&bytes),
            };
            let song = song.map_err(|error| anyhow!("it is damaged or cut short ({error})"))?;
            Ok(Self { score: rehearse(&song)?, song })
        })
    }

    pub fn title(&self) -> &str {
        self.song.name.trim()
    }

    /// How many of the order list's entries the first song leaves to others.
    pub fn has_other_songs(&self) -> bool {
        self.song.timeline_map.entries.iter().any(|row| row.song > 0)
    }

    pub fn play(&self, rate: u32, from: Time) -> Result<Mixer<'_>> {
        guard::without_panic(|| {
            let mut player = XmrsPlayer::new(&self.song, rate, 0);
            let (mut mixed, mut next_tick) = (0, Time::ZERO);
            while next_tick < from - RUN_UP && player.advance_trace_tick() {
                // Starting a tick uses up its first sample.
                mixed = next_tick.samples(rate) + 1;
                next_tick += tick_length(&player);
            }
            for _ in mixed..from.samples(rate) {
                player.sample(true);
            }
            Mixer { player }
        })
    }
}

/// Plays the first song through without mixing it, which is thousands of times quicker.
fn rehearse(song: &Song) -> Result<Score> {
    let mut player = XmrsPlayer::new(song, RATE, 0);
    ensure!(player.duration_seconds() <= MOST_SECONDS, "it is over the limit of one hour");
    let (mut rows, mut now) = (Vec::new(), Time::ZERO);
    let mut strikes = vec![Vec::new(); song.get_num_channels()];
    for row in song.timeline_map.entries.iter().filter(|row| row.song == 0) {
        rows.push(now);
        for _ in 0..row.speed_at_row.max(1) {
            player.advance_trace_tick();
            for (strikes, channel) in strikes.iter_mut().zip(player.channel_snapshots()) {
                strikes.extend(channel.struck.then_some(now));
            }
            now += tick_length(&player);
        }
    }
    ensure!(!rows.is_empty(), "it has no patterns to play");
    Ok(Score::new(rows, now, strikes))
}

/// At the usual 125 beats a minute, a tracker ticks with a PAL screen: 50 times a second.
fn tick_length(player: &XmrsPlayer) -> Time {
    Time::from_seconds(2.5 / player.get_bpm().max(1) as f64)
}

pub struct Mixer<'a> {
    player: XmrsPlayer<'a>,
}

impl Mixer<'_> {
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
