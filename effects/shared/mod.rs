//! What several effects have in common. Nothing here is an effect.

pub mod dials;
pub mod glow;
pub mod measures;
pub mod options;
pub mod scenery;
pub mod solids;
pub mod stages;
pub mod surface;
pub mod sway;
pub mod text;
