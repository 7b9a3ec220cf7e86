//! The fonts and palettes that are built into the library.

/// A file in the program: its path, whose folder says what kind it is, and its bytes.
pub type Embedded = (&'static str, &'static [u8]);

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../../", $path)))),*]
    };
}

pub static FILES: &[Embedded] = embed![
    "fonts/display.txt",
    "fonts/round.txt",
    "fonts/serif.txt",
    "fonts/small.txt",
    "palettes/amber.gpl",
    "palettes/chrome.gpl",
    "palettes/copper.gpl",
    "palettes/dawn.gpl",
    "palettes/emerald.gpl",
    "palettes/fire.gpl",
    "palettes/gold.gpl",
    "palettes/grey.gpl",
    "palettes/ice.gpl",
    "palettes/neon.gpl",
    "palettes/night.gpl",
    "palettes/ocean.gpl",
    "palettes/ruby.gpl",
    "palettes/sunset.gpl",
    "palettes/violet.gpl",
];
