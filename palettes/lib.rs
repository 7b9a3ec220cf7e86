//! The built-in palettes, as files that a user could give too.

/// Each file's path and its bytes.
pub static FILES: &[(&str, &[u8])] = &[
    ("palettes/amber.gpl", include_bytes!("amber.gpl")),
    ("palettes/chrome.gpl", include_bytes!("chrome.gpl")),
    ("palettes/copper.gpl", include_bytes!("copper.gpl")),
    ("palettes/dawn.gpl", include_bytes!("dawn.gpl")),
    ("palettes/emerald.gpl", include_bytes!("emerald.gpl")),
    ("palettes/fire.gpl", include_bytes!("fire.gpl")),
    ("palettes/gold.gpl", include_bytes!("gold.gpl")),
    ("palettes/grey.gpl", include_bytes!("grey.gpl")),
    ("palettes/ice.gpl", include_bytes!("ice.gpl")),
    ("palettes/neon.gpl", include_bytes!("neon.gpl")),
    ("palettes/night.gpl", include_bytes!("night.gpl")),
    ("palettes/ocean.gpl", include_bytes!("ocean.gpl")),
    ("palettes/ruby.gpl", include_bytes!("ruby.gpl")),
    ("palettes/sunset.gpl", include_bytes!("sunset.gpl")),
    ("palettes/violet.gpl", include_bytes!("violet.gpl")),
];
