//! Titles and captions: their layout, shape and metal.

pub mod block;
mod cutter;
pub mod lettering;
pub mod silhouette;
pub mod subtitle;
pub mod wording;
