//! What the effects that show a model have in common.

pub mod chrome;
pub mod sketch;
pub mod studio;
