//! The rule in fixed point, so that the compiler can vectorise it (SIMD).

use mode13h::vga::WIDTH;

use super::air::AirRow;
use super::{BELOW, HeatRow, SIDES, TWO_BELOW};

/// A share from 0 to just under 1, counted in 65,536ths.
pub const fn weight(share: f32) -> u16 {
    (share * (1u32 << u16::BITS) as f32) as u16
}

/// [`super::rise`], with each share a [`weight`].
pub fn rise(row: &mut HeatRow, [below, two_below]: [&HeatRow; 2], air: &AirRow) {
    let part = |heat: u16, weight: u16| ((u32::from(heat) * u32::from(weight)) >> u16::BITS) as u16;
    // No sum can wrap, but checks for overflow would keep this to a cell at a time.
    for x in 0..WIDTH {
        let right = air.right_weight(x);
        let mean = part(below[x], const { weight(SIDES) } - right)
            .wrapping_add(part(below[x + 2], right))
            .wrapping_add(part(below[x + 1], const { weight(BELOW) }))
            .wrapping_add(part(two_below[x + 1], const { weight(TWO_BELOW) }));
        row[x + 1] = mean.saturating_sub(air.losses[x]);
    }
    (row[0], row[WIDTH + 1]) = (row[1], row[WIDTH]);
}

#[test]
fn it_agrees_with_the_plain_rule_but_for_rounding() {
    use rand::{RngExt, SeedableRng};

    let mut random = mode13h::effect::Random::seed_from_u64(13);
    for lean in [-9000, 0, 4000, 13_000] {
        let [below, two_below] = [(); 2].map(|()| std::array::from_fn(|_| random.random()));
        let [losses, gusts] =
            [(); 2].map(|()| std::array::from_fn(|_| random.random_range(0..16_000)));
        let air = AirRow { losses: &losses, gusts: &gusts, lean };
        let [mut plain, mut tuned] = [[0; WIDTH + 2]; 2];
        super::rise(&mut plain, [&below, &two_below], &air);
        rise(&mut tuned, [&below, &two_below], &air);
        // Each of the four parts is rounded down.
        assert!(plain.iter().zip(tuned).all(|(plain, tuned)| plain.abs_diff(tuned) <= 4));
    }
}
