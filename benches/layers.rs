//! Merging six full-screen layers in mid-transition, with every palette changing each frame.

// The compositor is private to the library, so its source is compiled in here too.
#[path = "../src/reel/stage/compositor.rs"]
#[allow(dead_code)]
mod compositor;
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

use compositor::Compositor;
use mode13h::draw;
use mode13h::vga::{Page, Palette, Screen, Shades};
use sheet::LayerBuffer;

#[divan::bench(sample_count = 2000)]
fn six_layers_in_transition(bencher: divan::Bencher) {
    let sheet = |layer: usize| {
        let page = Page::from_fn(|x, y| {
            if (x / 9 + y / 7 + layer).is_multiple_of(3) { 0 } else { (x ^ y) as u8 }
        });
        LayerBuffer {
            screen: Screen { page, palette: Palette::bios() },
            ..LayerBuffer::of_colors(256)
        }
    };
    let mut sheets: [LayerBuffer; 6] = std::array::from_fn(sheet);
    let mask = Page::from_fn(|x, y| (x * 37 + y * 101) as u8);
    let (mut compositor, mut merged) = (Compositor::default(), LayerBuffer::default());
    bencher.bench_local(|| {
        sheets.iter_mut().for_each(|sheet| sheet.screen.palette.rotate(Shades::new(0, 256), 1));
        let sheets = sheets.each_ref();
        compositor.blend([&sheets[..3], &sheets[3..]], &mask, 128, divan::black_box(&mut merged));
    });
}

fn main() {
    divan::main();
}
