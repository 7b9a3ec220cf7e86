//! Merging six full-screen layers in mid-transition, with every palette changing each frame.

// The mixer is private to the library, so its source is compiled in here too.
#[path = "../src/reel/stage/mixer.rs"]
#[allow(dead_code)]
mod mixer;
#[path = "../src/reel/stage/sheet.rs"]
#[allow(dead_code)]
mod sheet;
#[path = "../src/vga/tint.rs"]
#[allow(dead_code)]
mod tint;

mod vga {
    pub use mode13h::vga::*;

    pub use crate::tint::Tint;
}

use mixer::Mixer;
use mode13h::draw;
use mode13h::vga::{Page, Palette, Screen, Shades};
use sheet::Sheet;

#[divan::bench(sample_count = 2000)]
fn six_layers_in_transition(bencher: divan::Bencher) {
    let sheet = |layer: usize| {
        let page = Page::from_fn(|x, y| {
            if (x / 9 + y / 7 + layer).is_multiple_of(3) { 0 } else { (x ^ y) as u8 }
        });
        Sheet { screen: Screen { page, palette: Palette::bios() }, ..Sheet::of_colors(256) }
    };
    let mut sheets: [Sheet; 6] = std::array::from_fn(sheet);
    let mask = Page::from_fn(|x, y| (x * 37 + y * 101) as u8);
    let (mut mixer, mut merged) = (Mixer::default(), Sheet::default());
    bencher.bench_local(|| {
        sheets.iter_mut().for_each(|sheet| sheet.screen.palette.rotate(Shades::new(0, 256), 1));
        let sheets = sheets.each_ref();
        mixer.blend([&sheets[..3], &sheets[3..]], &mask, 128, divan::black_box(&mut merged));
    });
}

fn main() {
    divan::main();
}
