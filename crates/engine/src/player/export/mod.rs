//! A show on its way into a file.

mod excerpt;
mod frames;
#[cfg(not(target_family = "wasm"))]
mod run;
mod seam;

pub use excerpt::Excerpt;
pub use frames::Export;
