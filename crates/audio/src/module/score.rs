//! When a module's rows and notes are played.

use mode13h_core::math::Time;

/// A module doesn't say how many rows make a beat. Where the usual number would give a tempo outside
/// this range, the rows must be finer or coarser, by some power of two.
const BEATS_PER_MINUTE: std::ops::RangeInclusive<f64> = 60.0..=180.0;

/// When a module's rows and notes are played.
pub struct Score {
    /// When each row begins, and then when the last one ends.
    rows: Vec<Time>,
    rows_per_beat: f64,
    note_ons: NoteOns,
}

/// When notes begin, in order.
pub struct NoteOns {
    by_channel: Vec<Vec<Time>>,
    by_instrument: Vec<Vec<Time>>,
}

impl NoteOns {
    pub fn new(channels: usize) -> Self {
        Self { by_channel: vec![Vec::new(); channels], by_instrument: Vec::new() }
    }

    pub fn add(&mut self, time: Time, channel: usize, instrument: usize) {
        if self.by_instrument.len() <= instrument {
            self.by_instrument.resize(instrument + 1, Vec::new());
        }
        self.by_channel[channel].push(time);
        self.by_instrument[instrument].push(time);
    }
}

fn latest(note_ons: &[Time], time: Time) -> Option<Time> {
    note_ons[..note_ons.partition_point(|&start| start <= time)].last().copied()
}

impl Score {
    /// `rows` has at least one row's beginning, and is in order.
    pub fn new(mut rows: Vec<Time>, end: Time, usual_rows: f64, note_ons: NoteOns) -> Self {
        rows.push(end);
        // Pairs of rows, since a swung rhythm makes every other one longer.
        let stride = 2.min(rows.len() - 1);
        let mut spans: Vec<_> = rows.windows(stride + 1).map(|w| w[stride] - w[0]).collect();
        spans.sort();
        let rows_per_minute = 60.0 * stride as f64 / spans[spans.len() / 2].seconds();
        let fits = |rows: &f64| BEATS_PER_MINUTE.contains(&(rows_per_minute / rows).round());
        let choices = [1.0, 2.0, 0.5, 4.0, 0.25, 8.0, 0.125, 16.0].map(|times| times * usual_rows);
        Self { rows, rows_per_beat: choices.into_iter().find(fits).unwrap_or(usual_rows), note_ons }
    }

    /// How long the song takes to play once through.
    pub fn length(&self) -> Time {
        self.rows[self.row_count()]
    }

    /// How many channels its patterns have.
    pub fn channels(&self) -> usize {
        self.note_ons.by_channel.len()
    }

    /// Past its end the tune repeats, and the count goes on.
    pub fn beat_at(&self, time: Time) -> f64 {
        let (repeats, time) = time.div_rem(self.length());
        let row = self.rows.partition_point(|&start| start <= time) - 1;
        let (start, end) = (self.rows[row], self.rows[row + 1]);
        let within = (time - start).seconds() / (end - start).seconds();
        (repeats as f64 * self.row_count() as f64 + row as f64 + within) / self.rows_per_beat
    }

    /// The inverse of [`beat_at`](Self::beat_at).
    pub fn time_of(&self, beat: f64) -> Time {
        let (rows, count) = (beat * self.rows_per_beat, self.row_count() as u64);
        let row = (rows as u64 % count) as usize;
        let within = (self.rows[row + 1] - self.rows[row]).seconds() * rows.fract();
        self.length() * (rows as u64 / count) + self.rows[row] + Time::from_seconds(within)
    }

    /// When the channel's latest note began.
    pub fn last_strike(&self, channel: usize, time: Time) -> Option<Time> {
        latest(self.note_ons.by_channel.get(channel)?, time)
    }

    /// When the instrument's latest note began, on any channel. The first instrument is 0.
    pub fn last_strike_of_instrument(&self, instrument: usize, time: Time) -> Option<Time> {
        latest(self.note_ons.by_instrument.get(instrument)?, time)
    }

    fn row_count(&self) -> usize {
        self.rows.len() - 1
    }
}
