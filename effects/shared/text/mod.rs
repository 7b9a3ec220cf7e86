//! Titles and captions: their layout, shape and metal.

pub mod block;
pub mod caption;
pub mod lettering;
pub mod silhouette;
