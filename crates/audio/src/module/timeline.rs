//! The way that a song takes through its patterns, and where it ends.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, ensure};
use mode13h_core::math::Time;

use super::sequencer::Sequencer;
use super::song::{OrderEntry, Song};

const LONGEST: Time = Time::from_seconds(3600.0);
/// An hour at the highest tempo that a command can set has 367,200.
const MAX_TICKS: usize = 1_000_000;

/// The way that a song takes through its patterns, and where it ends.
pub struct Timeline {
    /// When each row begins. There is at least one.
    pub rows: Vec<Time>,
    pub length: Time,
    /// Whether it leaves out patterns of the list, which must be other songs.
    pub has_other_songs: bool,
}

impl Timeline {
    /// The song ends where it would begin to repeat itself: at a row that it has played before,
    /// with its pattern loops in the same state.
    pub fn of(song: &Song) -> Result<Self> {
        let (mut sequencer, mut seen) = (Sequencer::new(song), HashSet::new());
        let (mut rows, mut length) = (Vec::new(), Time::ZERO);
        let (mut is_played, mut loops) =
            (vec![false; song.orders.len()], state_of_loops(&sequencer));
        for ticks in 1.. {
            let Some(tick) = sequencer.advance(song) else { break };
            if tick.begins_row() {
                if !seen.insert((sequencer.position, loops)) {
                    break;
                }
                loops = state_of_loops(&sequencer);
                is_played[sequencer.position.order] = true;
                rows.push(tick.start);
            }
            length = tick.end();
            ensure!(length <= LONGEST, "it is over the limit of one hour");
            ensure!(ticks <= MAX_TICKS, "it is over the limit of a million ticks");
        }
        ensure!(!rows.is_empty(), "it has no patterns to play");
        let is_left_out = |(order, played): (&OrderEntry, bool)| {
            matches!(order, OrderEntry::Pattern(_)) && !played
        };
        Ok(Self {
            rows,
            length,
            has_other_songs: song.orders.iter().zip(is_played).any(is_left_out),
        })
    }
}

/// A hash, so that what is kept for each row is small however many channels there are.
fn state_of_loops(sequencer: &Sequencer) -> u64 {
    let mut hasher = DefaultHasher::new();
    let running = sequencer.loops_left().enumerate().filter(|&(_, left)| left > 0);
    running.for_each(|pattern_loop| pattern_loop.hash(&mut hasher));
    hasher.finish()
}
