//! What stands behind and under an effect.

pub mod backdrop;
pub mod contrast;
pub mod floor;
pub mod sky;
