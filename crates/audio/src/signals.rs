//! The music as numbers from 0 to 1, for things to move by. Without a tune they are all 0.

use mode13h_core::math::Time;

use super::analysis::{Band, decay};
use super::module::Score;
use super::soundtrack::Soundtrack;

/// Signals: the music as numbers from 0 to 1. Without a tune they are all 0.
impl Soundtrack {
    /// How loud a band is, next to the loudest that it gets in this tune.
    pub fn loudness(&self, band: Band, show_time: Time) -> f32 {
        let (Some(tune), Some(pass)) = (self.tune(), self.pass_at(show_time)) else { return 0.0 };
        let loudness = tune.analysis().loudness(band, show_time - pass.start);
        let fade_out = (pass.end - show_time).seconds() / pass.fade().seconds();
        if fade_out < 1.0 { loudness * fade_out as f32 } else { loudness }
    }

    /// Is 1 when a note begins on a module's channel, and dies away. The first channel is 1.
    pub fn channel_struck(&self, number: usize, show_time: Time) -> f32 {
        self.struck(show_time, |score, now| score.last_strike(number.checked_sub(1)?, now))
    }

    /// Is 1 when a module's instrument begins a note, and dies away. The first instrument is 1.
    pub fn instrument_struck(&self, number: usize, show_time: Time) -> f32 {
        self.struck(show_time, |score, now| {
            score.last_strike_of_instrument(number.checked_sub(1)?, now)
        })
    }

    fn struck(&self, show_time: Time, last_strike: impl Fn(&Score, Time) -> Option<Time>) -> f32 {
        let Some((tune, now)) = self.playing_at(show_time) else { return 0.0 };
        let strike = tune.score().and_then(|score| last_strike(score, now));
        strike.map_or(0.0, |strike| decay(now - strike))
    }
}
