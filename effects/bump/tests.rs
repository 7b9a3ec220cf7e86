//! The quick version is held to the plain one.

use mode13h::math::Noise;

use super::*;

#[test]
fn the_shine_is_the_same_without_the_halfway_direction() {
    let noise = Noise::new(1);
    let mut brightest = 0.0_f32;
    for case in 0..2000 {
        let luck = |which: i32| vec2(noise.cell(case, which), noise.cell(case, which + 1)) - 0.5;
        // These slopes are gentle enough that none faces away from the lamp.
        let (slope, to_lamp) = (0.8 * luck(0), 120.0 * luck(2));
        let plain = plain_shine(slope, to_lamp, 0.4);
        assert!((shine(slope, to_lamp, 0.4) - plain).abs() < 1e-4, "{slope} and {to_lamp}");
        brightest = brightest.max(plain);
    }
    assert!(brightest > MATT + 0.3, "no case glints");
}
