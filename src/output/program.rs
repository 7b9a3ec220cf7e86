//! What the running demo is called, in its messages, its window and its screenshots.

use std::path::PathBuf;
use std::sync::OnceLock;

static NAME: OnceLock<String> = OnceLock::new();

/// It counts only before the name is first used.
pub fn set_name(name: &str) {
    NAME.get_or_init(|| name.into());
}

/// Unless one was set, it is the name of the program's file.
pub fn name() -> &'static str {
    NAME.get_or_init(|| {
        let file = PathBuf::from(std::env::args_os().next().unwrap_or_default());
        file.file_stem().unwrap_or_default().to_string_lossy().into()
    })
}
