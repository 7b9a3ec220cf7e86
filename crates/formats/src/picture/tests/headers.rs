//! What a file's header says, or leaves unsaid, about its colours and its shape.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use moxcms::ColorProfile;

use super::*;
use crate::Source;

fn changed(file: &File, at: usize, bytes: &[u8]) -> File {
    let mut all = file.bytes().to_vec();
    all[at..at + bytes.len()].copy_from_slice(bytes);
    File::from_bytes(file.path(), all)
}

#[test]
fn deluxe_paints_idle_rate_is_no_cycle() {
    let range = |rate| [0, 0, 0, rate, 0, 1, 1, 3];
    let file =
        |rate| iff(b"PBM ", 2, [8, 0, 0], &[CMAP, (b"CRNG", &range(rate)), (b"BODY", &[1, 2])]);
    assert_eq!(pixels(&file(36), 8.0), [RED, GREEN].map(Some));
    assert_ne!(pixels(&file(37), 8.0), [RED, GREEN].map(Some));
}

#[test]
fn six_planes_and_no_mode_are_ham() {
    let body = [0xC0, 0, 0x40, 0, 0x40, 0, 0x40, 0, 0x40, 0, 0, 0];
    let unstated = iff(b"ILBM", 2, [6, 0, 0], &[CMAP, (b"BODY", &body)]);
    assert_eq!(pixels(&unstated, 0.0), pixels(&ham(), 0.0));
}

#[test]
fn an_ilbm_has_the_pixel_shape_of_its_header_or_its_mode() {
    const ASPECT: usize = 34;
    let aspect = |file: &File| decode(file, None).unwrap().pixel_aspect;
    assert_eq!(aspect(&changed(&pbm(), ASPECT, &[22, 44])), 2.0);
    assert_eq!(aspect(&changed(&pbm(), ASPECT, &[0, 44])), 1.0);
    let high_resolution = (b"CAMG", &[0, 0, 0x80, 0][..]);
    assert_eq!(aspect(&iff(b"PBM ", 2, [8, 0, 0], &[high_resolution, (b"BODY", &[1, 2])])), 2.0);
}

#[test]
fn a_pcx_of_few_colours_takes_them_from_its_header_or_from_the_ega() {
    // The first plane makes the two pixels 0 and 1, and any second plane adds 2 to both.
    let file = |version, planes: u8, colors: [u8; 6]| {
        let mut bytes = vec![0; 128];
        bytes[..9].copy_from_slice(&[10, version, 1, 1, 0, 0, 0, 0, 1]);
        bytes[16..22].copy_from_slice(&colors);
        bytes[65..67].copy_from_slice(&[planes, 2]);
        bytes.extend([0x40, 0, 0xC1, 0xC0, 0]);
        pixels(&File::from_bytes("a.pcx", bytes), 0.0)
    };
    let blue_and_red = [0, 0, 255, 255, 0, 0];
    assert_eq!(file(5, 1, blue_and_red), [BLUE, RED].map(Some));
    assert_eq!(file(5, 1, [0; 6]), [Color::BLACK, Color::WHITE].map(Some));
    assert_eq!(file(3, 2, [0; 6]), [Color::new(0, 42, 0), Color::new(0, 42, 42)].map(Some));
}

#[test]
fn a_colour_profile_is_followed_and_srgb_stays_exact() {
    let first_pixel = |profile: ColorProfile| {
        let mut bytes = Vec::new();
        let mut encoder = PngEncoder::new(&mut bytes);
        encoder.set_icc_profile(profile.encode().unwrap()).unwrap();
        encoder.write_image(&[224, 64, 48, 200], 1, 1, image::ExtendedColorType::Rgba8).unwrap();
        decode(&File::from_bytes("a.png", bytes), None).unwrap().pixels()[0]
    };
    assert_eq!(first_pixel(ColorProfile::new_srgb()), [224, 64, 48, 200]);
    // These are LittleCMS's figures.
    let p3 = first_pixel(ColorProfile::new_display_p3());
    assert!(p3.iter().zip([244, 41, 31, 200]).all(|(a, b)| a.abs_diff(b) <= 2), "{p3:?}");
}

#[test]
fn a_photo_is_turned_as_its_exif_says_in_every_format_and_in_an_svg() {
    const TURN_RIGHT: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    fn write(mut encoder: impl ImageEncoder, exif: &[u8]) {
        let white_left: Vec<u8> = (0..128).map(|at| if at % 16 < 8 { 255 } else { 0 }).collect();
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        encoder.write_image(&white_left, 16, 8, image::ExtendedColorType::L8).unwrap();
    }
    let labelled = [b"Exif\0\0", TURN_RIGHT].concat();
    let mut files = [const { Vec::new() }; 6];
    write(JpegEncoder::new(&mut files[0]), TURN_RIGHT);
    write(WebPEncoder::new_lossless(&mut files[1]), TURN_RIGHT);
    write(WebPEncoder::new_lossless(&mut files[2]), &labelled);
    write(PngEncoder::new(&mut files[3]), TURN_RIGHT);
    write(PngEncoder::new(&mut files[4]), &labelled);
    // The last has its EXIF moved from after the header to just before the end.
    files[5] = files[3].clone();
    let end = files[5].len() - 12;
    files[5][33..end].rotate_left(12 + TURN_RIGHT.len());
    let upright = [[Some(Color::WHITE); 64], [Some(Color::BLACK); 64]].concat();
    for (number, bytes) in files.into_iter().enumerate() {
        let svg = "<svg width='8' height='16'><image href='photo'/></svg>";
        let source = Source::memory(vec![("photo".into(), bytes), ("a.svg".into(), svg.into())]);
        for name in ["photo", "a.svg"] {
            assert_eq!(
                pixels(&source.open(name.as_ref()).unwrap(), 0.0),
                upright,
                "{number} {name}"
            );
        }
    }
}
