//! Which part plays in each slot of an endless show.

use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::effect::Random;

#[derive(Clone, Debug)]
pub struct Order {
    shuffle: Option<u64>,
    /// Runs of parts that are joined by carried layers, and so are shuffled as one.
    chains: Vec<Range<usize>>,
    lap: u64,
    parts: Vec<usize>,
}

impl Order {
    /// `joins` says of each part whether it must follow the one before. With a seed to `shuffle` by,
    /// each lap has its own order.
    pub fn new(joins: impl IntoIterator<Item = bool>, shuffle: Option<u64>) -> Self {
        let mut chains: Vec<Range<usize>> = Vec::new();
        for (part, is_joined) in joins.into_iter().enumerate() {
            match chains.last_mut() {
                Some(chain) if is_joined => chain.end += 1,
                _ => chains.push(part..part + 1),
            }
        }
        let mut order = Self { shuffle, chains, lap: 0, parts: Vec::new() };
        order.deal(0);
        order
    }

    pub fn part(&mut self, slot: u64) -> usize {
        let count = self.parts.len() as u64;
        // Two chains can only take turns.
        if self.shuffle.is_some() && slot / count != self.lap && self.chains.len() > 2 {
            self.deal(slot / count);
        }
        self.parts[(slot % count) as usize]
    }

    fn deal(&mut self, lap: u64) {
        let count = self.chains.len();
        let dealt =
            |lap| self.shuffle.map_or((0..count).collect(), |seed| shuffled(count, seed, lap));
        let mut chains = dealt(lap);
        // This swap never moves a lap's last chain, so the lap before needs no fixing up.
        if lap > 0 && dealt(lap - 1).last() == chains.first() {
            chains.swap(0, 1);
        }
        self.parts = chains.into_iter().flat_map(|chain| self.chains[chain].clone()).collect();
        self.lap = lap;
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
    fn a_chain_is_shuffled_whole() {
        let mut order = Order::new([false, false, true, true, false], Some(3));
        let played: Vec<_> = (0..200).map(|slot| order.part(slot)).collect();
        assert!(played.chunks(5).all(|lap| lap.windows(3).any(|run| run == [1, 2, 3])));
        assert_eq!(BTreeSet::from_iter(played.chunks(5)).len(), 6);
    }

    #[test]
    fn every_lap_has_every_part_and_none_plays_twice_running() {
        for count in 2..6 {
            let mut order = Order::new(vec![false; count], Some(3));
            let played: Vec<_> = (0..count as u64 * 60).map(|slot| order.part(slot)).collect();
            assert!(played.windows(2).all(|pair| pair[0] != pair[1]));
            assert!(played.chunks(count).all(|lap| BTreeSet::from_iter(lap).len() == count));
            assert!(count == 2 || BTreeSet::from_iter(played.chunks(count)).len() > 3);
            assert_eq!(order.part(1), played[1]);
        }
    }
}
