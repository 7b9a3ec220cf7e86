//! Textures, and ways to light them.

pub mod inlay;
pub mod relief;
pub mod relit;
pub mod skin;
pub mod textures;
