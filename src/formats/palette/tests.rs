use image::RgbaImage;
use proptest::prelude::*;

use super::*;
use crate::formats::picture::tests::encoded;
use crate::formats::testing::*;

const COLORS: [Rgb; 2] = [[0, 16, 32], [255, 128, 1]];
const TEXTS: [(&str, &str); 5] = [
    ("GIMP", "GIMP Palette\nName: two\nChannels: RGBA\n#\n0 16 32 255 dark\n255 128 1\n"),
    ("JASC", "JASC-PAL\n0100\n2\n0 16 32\n255 128 1\n"),
    ("Fractint", "0 16 32 made in 1991\n255 128 1;orange\n"),
    ("hex", "001020\n#FF8001\n"),
    ("hex", "; paint.net\nFF001020\nFFFF8001\n"),
];

fn file(bytes: impl Into<Vec<u8>>) -> File {
    File::from_bytes("a.pal", bytes.into())
}

fn dump(colors: [Rgb; 2], length: usize) -> Vec<u8> {
    colors.as_flattened().iter().copied().cycle().take(length).collect()
}

fn act() -> File {
    file([dump(COLORS, 768), vec![0, 2, 255, 255]].concat())
}

fn riff() -> File {
    file(*b"RIFF????PAL data\x0C\0\0\0\0\x03\x02\0\0\x10\x20\0\xFF\x80\x01\0")
}

#[test]
fn text_palettes_read_the_same_however_they_were_saved() {
    for (format, text) in TEXTS {
        for bytes in [as_people_save_it(text, "#"), as_people_save_it(text, ";")].concat() {
            let shown = String::from_utf8_lossy(&bytes).into_owned();
            let expected = PaletteFile { format, colors: COLORS.into() };
            assert_eq!(read(&file(bytes)).expect(&shown), expected, "{shown}");
        }
    }
}

#[test]
fn binary_palettes_give_their_colours() {
    assert_eq!(read(&act()).unwrap(), PaletteFile { format: "ACT", colors: COLORS.into() });
    assert_eq!(read(&riff()).unwrap(), PaletteFile { format: "RIFF", colors: COLORS.into() });
    assert_eq!(read(&file(dump(COLORS, 768 * 14))).unwrap().colors, COLORS.repeat(128));
}

#[test]
fn six_bit_palettes_are_widened() {
    // 26 is also the Ctrl-Z that ends a text.
    let raw = read(&file(dump([[26, 32, 63]; 2], 768))).unwrap();
    assert_eq!(raw.colors, [[105, 130, 255]; 256]);
    assert_eq!(read(&file("26 32 63")).unwrap().colors, [[105, 130, 255]]);
}

#[test]
fn a_strip_of_swatches_keeps_its_order() {
    let image = RgbaImage::from_raw(2, 2, [255, 128, 1, 255, 0, 16, 32, 255].repeat(2)).unwrap();
    assert_eq!(read(&encoded("a.png", &image)).unwrap().colors, [COLORS[1], COLORS[0]]);
}

#[test]
fn faults_are_refused_with_their_line() {
    for (text, expected) in [
        ("0 0 0\n\n0 0 256", "a.pal: line 3: expected red, green and blue, 0 to 255"),
        ("JASC-PAL\n0100\n2\n0 0 0", "a.pal: line 3 promises 2 colours, not 1"),
        ("000000\nFF80", "a.pal: line 2: expected a colour like FF8000"),
        ("", "a.pal: it has no colours"),
    ] {
        assert_eq!(refusal(read(&file(text))), expected);
    }
}

fn fixtures() -> Vec<File> {
    TEXTS.iter().map(|text| file(text.1)).chain([act(), riff(), file(dump(COLORS, 768))]).collect()
}

proptest! {
    #![proptest_config(many_cases())]

    #[test]
    fn damage_gives_a_palette_or_an_error(file in damaged(fixtures())) {
        assert_loads_or_names(&file, load_palette(&file));
    }
}
