//! The plain version and the tuned one agree.

use super::*;

#[test]
fn the_tuned_version_draws_what_the_plain_one_does() {
    let picture = Sprite::from_fn(48, 32, |x, y| ((x * 7 + y * 31) % 64) as u8);
    let greys: Vec<_> = (0..64).map(|level| Color::new(level, level, level)).collect();
    let texture = Texture::new(picture).with_mipmaps(&greys);
    for (angle, zoom) in [(0.3, 1.0), (2.0, 0.5), (1.1, 0.27), (4.4, 5.0)] {
        let walk = Walk::new(vec2(11.3, -7.7), vec2(160.0, 100.0), angle, Vec2::splat(zoom));
        let [mut plain, mut tuned] = [(); 2].map(|()| Page::default());
        rotozoom_from_afar(&mut plain, texture.levels(), walk);
        rotozoom_tuned(&mut tuned, &texture, walk);
        // They round differently, which tells only right on the edge of a texel.
        let unlike = plain.pixels().iter().zip(tuned.pixels()).filter(|(a, b)| a != b).count();
        assert!(unlike < 640, "{unlike} pixels differ at a zoom of {zoom}");
    }
}
