//! A show on its way into a file.

mod excerpt;
mod frames;
mod seam;

pub use excerpt::Excerpt;
pub use frames::Export;
pub use seam::Seam;
