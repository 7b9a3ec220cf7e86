//! How `credits` lays out its lines.

use mode13h::Renderer;
use mode13h::vga::{Color, WIDTH};

use super::CATALOGUE;

/// Stacked, so that the scenery is left out, on a layer that is off the screen.
fn page(lines: &str, more: &str, seconds: f64) -> Vec<Color> {
    let flags = format!("-e still+credits --set still.x=640 --title= {more} --set");
    let lines = format!("lines={lines}");
    let mut show = Renderer::new(&CATALOGUE, flags.split_whitespace().chain([&*lines])).unwrap();
    show.frame_at(seconds).unwrap().colors().collect()
}

#[test]
fn a_fitted_part_ends_on_the_last_line() {
    let long = "|".repeat(300);
    for passes in [1, 3] {
        let flags = format!("--seconds 4 --set passes={passes}");
        assert!(page(&format!("First{long}Last"), &flags, 4.0) == page("Last", "", 0.0));
    }
    assert!(page("First", "", 0.0) != page("Last", "", 0.0));
}

#[test]
fn long_lines_and_long_words_wrap() {
    for lines in ["many words ".repeat(9), "W".repeat(70)] {
        let page = page(&lines, "", 0.0);
        assert!(page.chunks(WIDTH).all(|row| [row[0], row[WIDTH - 1]] == [Color::BLACK; 2]));
        assert!(page[110 * WIDTH..130 * WIDTH].iter().any(|&color| color != Color::BLACK));
    }
}
