use image::RgbaImage;
use proptest::prelude::*;

use super::*;
use crate::error::Fault;
use crate::picture::tests::encoded;
use crate::testing::*;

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

/// Holds a group with a swatch in each of the four colour models.
fn ase() -> File {
    let swatch = |model: &[u8], numbers: &[f32]| {
        let numbers: Vec<u8> = numbers.iter().flat_map(|number| number.to_be_bytes()).collect();
        let block = [b"\0\x02\0a\0\0", model, &numbers, &[0, 2]].concat();
        [&[0, 1, 0, 0, 0, block.len() as u8], &block[..]].concat()
    };
    file(
        [
            b"ASEF\0\x01\0\0\0\0\0\x05\xC0\x01\0\0\0\0".to_vec(),
            swatch(b"RGB ", &[1.0, 0.5, 0.0]),
            swatch(b"Gray", &[0.2]),
            swatch(b"CMYK", &[1.0, 0.0, 0.0, 0.2]),
            swatch(b"LAB ", &[0.5429, 80.81, 69.89]),
        ]
        .concat(),
    )
}

/// An indexed PNG of one row.
fn indexed(table: &[Rgb], indices: &[u8]) -> File {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, indices.len() as u32, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(table.as_flattened());
    encoder.write_header().unwrap().write_image_data(indices).unwrap();
    file(bytes)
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
fn swatches_of_every_colour_model_are_read() {
    assert_eq!(read(&ase()).unwrap().colors, [[255, 128, 0], [51; 3], [0, 204, 204], [255, 0, 0]]);
}

#[test]
fn a_raw_palette_may_be_short() {
    assert_eq!(read(&file(dump(COLORS, 192))).unwrap().colors, COLORS.repeat(32));
    assert_eq!(read(&file([255, 128, 64])).unwrap().colors, [[255, 128, 64]]);
    assert!(refusal(read(&file(dump(COLORS, 191)))).contains("191 bytes"));
    assert!(refusal(read(&file("Dear diary, "))).contains("line 1"));
}

#[test]
fn a_tables_padding_is_no_colour_but_its_unused_colours_are() {
    let (black, red, blue) = ([0; 3], [255, 0, 0], [0, 0, 255]);
    let colors = |table: &[Rgb], indices: &[u8]| read(&indexed(table, indices)).unwrap().colors;
    let fillers: [fn(u8) -> Rgb; 3] = [|_| [0; 3], |_| [255, 0, 255], |index| [index; 3]];
    for (filler, last) in fillers.into_iter().flat_map(|f| [(f, 7), (f, 255)]) {
        let table: Vec<_> = [black, red, blue].into_iter().chain((3..=last).map(filler)).collect();
        assert_eq!(colors(&table, &[1, 0]), [black, red, blue]);
    }
    assert_eq!(colors(&[black, red, blue, black], &[2, 1, 0]), [black, red, blue]);
    assert_eq!(colors(&[black, red, blue, black], &[0, 1, 2, 3]), [black, red, blue, black]);
    assert_eq!(colors(&[red, blue, black, black], &[2]), [red, blue, black]);
    let greys: Vec<_> = (0..=255).map(|level| [level; 3]).collect();
    assert_eq!(colors(&greys, &[3]), greys);
}

#[test]
fn a_long_strip_keeps_its_colours_and_a_busy_picture_warns() {
    let color = |at: u32| image::Rgba([at as u8, (at / 256) as u8, 0, 255]);
    let strip = encoded("a.png", &RgbaImage::from_fn(272, 3, |x, _| color(x)));
    assert_eq!(read(&strip).unwrap().colors.len(), 272);
    assert!(strip.source().take_warnings().is_empty());
    let busy = encoded("a.png", &RgbaImage::from_fn(17, 16, |x, y| color(y * 17 + x)));
    assert!(read(&busy).unwrap().colors.len() <= 16);
    assert!(busy.source().take_warnings()[0].starts_with("a.png: it has over 256 colours"));
}

#[test]
fn a_fault_points_at_the_wrong_word() {
    for (text, line, column) in [("0 0 0\r\n# é\r\n  0 x 0", 3, 5), ("1 2 3\n4 5", 2, 4)] {
        let Fault { place, .. } = read(&file(text)).unwrap_err().downcast().unwrap();
        assert_eq!((place.file.to_str(), place.line, place.column), (Some("a.pal"), line, column));
    }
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
        ("JASC-PAL\n0100\n2\n0 0 0", "a.pal: line 3: it promises 2 colours, not 1"),
        ("000000\nFF80", "a.pal: line 2: expected a colour like FF8000"),
        ("", "a.pal: it has no colours"),
    ] {
        assert_eq!(refusal(read(&file(text))), expected);
    }
}

fn fixtures() -> Vec<File> {
    TEXTS
        .iter()
        .map(|text| file(text.1))
        .chain([act(), ase(), riff(), file(dump(COLORS, 768))])
        .collect()
}

proptest! {
    #![proptest_config(many_cases())]

    #[test]
    fn damage_gives_a_palette_or_an_error(file in damaged(fixtures())) {
        assert_loads_or_names(&file, load_palette(&file));
    }
}
