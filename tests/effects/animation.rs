//! An animated picture plays in every effect that promises so.

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, Rgba, RgbaImage};
use mode13h::vga::Color;

use super::{frame, renderer};

#[test]
fn it_plays_on_its_own_timing_without_allocating() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let frames =
        [([0, 0, 255, 255], 100), ([255, 0, 0, 255], 2000)].map(|(color, milliseconds)| {
            let image = RgbaImage::from_pixel(16, 16, Rgba(color));
            Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(milliseconds, 1))
        });
    GifEncoder::new(file.as_file()).encode_frames(frames).unwrap();

    for option in ["still.picture", "logo.picture", "sprites.picture", "sprites.sprite"] {
        let setting = format!("{option}={}", file.path().display());
        let mut show = renderer(option.split('.').next().unwrap(), &["--set", &setting]);
        let is_red = [0.05, 0.15, 2.05, 2.15, 2.25]
            .map(|time| frame(&mut show, time).colors().any(|c| c == Color::new(63, 0, 0)));
        assert_eq!(is_red, [false, true, true, false, true], "{option}");
        let play =
            || (160..400).for_each(|tick| assert!(show.frame_at(f64::from(tick) / 70.0).is_ok()));
        assert_eq!(allocation_counter::measure(play).count_total, 0, "{option}");
    }
}
