//! Titles and captions: their layout, shape and metal.

pub mod block;
pub mod cell_font;
mod cutter;
pub mod lettering;
pub mod pacing;
pub mod silhouette;
pub mod subtitle;
pub mod wording;
