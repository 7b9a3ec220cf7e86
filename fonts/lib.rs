//! The built-in fonts, as files that a user could give too.

/// Each file's path and its bytes.
pub static FILES: &[(&str, &[u8])] = &[
    ("fonts/display.txt", include_bytes!("display.txt")),
    ("fonts/round.txt", include_bytes!("round.txt")),
    ("fonts/serif.txt", include_bytes!("serif.txt")),
    ("fonts/small.txt", include_bytes!("small.txt")),
];
