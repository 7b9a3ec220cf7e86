//! Which part plays in each slot of an endless show.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::effect::Random;

#[derive(Clone, Debug)]
pub struct Order {
    shuffle: Option<u64>,
    lap: u64,
    parts: Vec<usize>,
}

impl Order {
    /// With a seed to `shuffle` by, each lap has its own order.
    pub fn new(parts: usize, shuffle: Option<u64>) -> Self {
        let parts = shuffle.map_or((0..parts).collect(), |seed| shuffled(parts, seed, 0));
        Self { shuffle, lap: 0, parts }
    }

    pub fn part(&mut self, slot: u64) -> usize {
        let count = self.parts.len();
        let lap = slot / count as u64;
        // Two parts can only take turns.
        if let Some(seed) = self.shuffle.filter(|_| lap != self.lap && count > 2) {
            (self.lap, self.parts) = (lap, shuffled(count, seed, lap));
            // This swap never moves a lap's last part, so the lap before needs no fixing up.
            if lap > 0 && shuffled(count, seed, lap - 1).last() == self.parts.first() {
                self.parts.swap(0, 1);
            }
        }
        self.parts[(slot % count as u64) as usize]
    }
}

fn shuffled(count: usize, seed: u64, lap: u64) -> Vec<usize> {
    let mut parts: Vec<usize> = (0..count).collect();
    parts.shuffle(&mut Random::seed_from_u64(seed ^ lap.rotate_right(24)));
    parts
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_lap_has_every_part_and_none_plays_twice_running() {
        for count in 2..6 {
            let mut order = Order::new(count, Some(3));
            let played: Vec<_> = (0..count as u64 * 60).map(|slot| order.part(slot)).collect();
            assert!(played.windows(2).all(|pair| pair[0] != pair[1]));
            assert!(played.chunks(count).all(|lap| BTreeSet::from_iter(lap).len() == count));
            assert!(count == 2 || BTreeSet::from_iter(played.chunks(count)).len() > 3);
            assert_eq!(order.part(1), played[1]);
        }
    }
}
