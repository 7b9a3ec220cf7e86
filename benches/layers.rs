//! Compositing six full-screen layers in mid-transition, with every palette changing each frame.

use mode13h::vga::{Page, Palette, Screen, Shades};
use mode13h_engine::reel::{Compositor, LayerBuffer};

#[divan::bench(sample_count = 2000)]
fn six_layers_in_transition(bencher: divan::Bencher) {
    let buffer = |layer: usize| {
        let page = Page::from_fn(|x, y| {
            if (x / 9 + y / 7 + layer).is_multiple_of(3) { 0 } else { (x ^ y) as u8 }
        });
        LayerBuffer {
            screen: Screen { page, palette: Palette::bios() },
            ..LayerBuffer::of_colors(256)
        }
    };
    let mut buffers: [LayerBuffer; 6] = std::array::from_fn(buffer);
    let mask = Page::from_fn(|x, y| (x * 37 + y * 101) as u8);
    let (mut compositor, mut merged) = (Compositor::default(), LayerBuffer::default());
    bencher.bench_local(|| {
        buffers.iter_mut().for_each(|buffer| buffer.screen.palette.rotate(Shades::new(0, 256), 1));
        let buffers = buffers.each_ref();
        compositor.blend([&buffers[..3], &buffers[3..]], &mask, 128, divan::black_box(&mut merged));
    });
}

fn main() {
    divan::main();
}
