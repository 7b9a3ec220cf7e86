//! The trigger does what the note says.

use mode13h::math::wave;

use super::*;

#[test]
fn a_steady_note_stands_still_wherever_its_cycle_is_caught() {
    let caught = |late: usize| sweep(&std::array::from_fn(|x| wave((x + late) as f64, 128.0)));
    let first = caught(0);
    assert!(first[SWEEP / 2 - 20] < -0.5 && first[SWEEP / 2 + 20] > 0.5);
    for late in [17, 64, 101] {
        assert!(first.iter().zip(caught(late)).all(|(a, b)| (a - b).abs() < 0.06), "{late}");
    }
}
