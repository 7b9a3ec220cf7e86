//! One frame of each lone effect is pinned by its hash.

use std::fmt::Write;

use super::{CATALOGUE, frame, renderer};

/// After a look is changed on purpose, `MODE13H_BLESS=1 cargo test reference` records it.
#[test]
fn reference_frames_match() {
    let mut actual = Vec::new();
    for effect in CATALOGUE.effects() {
        let screen = frame(&mut renderer(effect.name(), &[]), 3.0);
        let palette = screen.palette.colors().iter().flat_map(|color| color.levels());
        let mut line = effect.name().to_owned();
        write!(line, " page {:08x}", crc32fast::hash(screen.page.pixels())).unwrap();
        write!(line, " palette {:08x}", crc32fast::hash(&palette.collect::<Vec<_>>())).unwrap();
        actual.push(line);
    }
    actual.sort();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference-frames.txt");
    if std::env::var_os("MODE13H_BLESS").is_some() {
        std::fs::write(path, actual.join("\n") + "\n").unwrap();
    }
    let expected = std::fs::read_to_string(path).unwrap();
    actual.retain(|line| !expected.lines().any(|known| known == line));
    assert!(actual.is_empty(), "these frames have changed: {actual:#?}");
}
