//! What the effects that show a model have in common.

pub mod sketch;
pub mod studio;
