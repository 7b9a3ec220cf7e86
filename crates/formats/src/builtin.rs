//! The fonts and palettes that are built into the library.

/// A file in the program: its path, whose folder says what kind it is, and its bytes.
pub type Embedded = (&'static str, &'static [u8]);

/// All of them.
pub fn files() -> impl Iterator<Item = &'static Embedded> {
    mode13h_fonts::FILES.iter().chain(mode13h_palettes::FILES)
}
