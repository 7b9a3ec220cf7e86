//! A replay ends sorted, and its counts are exact.

use mode13h::math::Noise;

use super::heat::{BARS, Heat, LIMIT};
use super::replay;

#[test]
fn every_runner_gets_home_sorted_with_all_its_moves_counted() {
    let mut heat = Heat::first(Noise::new(1));
    for number in 0..40 {
        heat.run(number);
        assert!(heat.values.iter().all(|&value| value < LIMIT) && !heat.values.is_sorted());
        for (runner, sorter) in heat.sorters.iter().enumerate() {
            let ring = |seconds| replay(&heat, runner, seconds);
            let (finish, moves) = (heat.finish(runner), sorter.moves().len());
            let (nearly, home) = (ring(finish - 0.1), ring(finish + 0.01));
            assert!(home.bars.is_sorted_by_key(|bar| bar.value as u16));
            assert_eq!(home.comparisons + home.exchanges, moves);
            assert!(nearly.comparisons + nearly.exchanges < moves);
        }
    }
}

#[test]
fn bubble_sort_exchanges_once_for_each_pair_that_is_out_of_order() {
    let heat = Heat::first(Noise::new(2));
    let larger_before = |i| heat.values[..i].iter().filter(|&&v| v > heat.values[i]).count();
    assert_eq!(replay(&heat, 0, 11.0).exchanges, (0..BARS).map(larger_before).sum::<usize>());
    assert_eq!(heat.rank(0), 2);
}
