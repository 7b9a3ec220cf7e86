//! Names, numbers and sizes, as people type them.

pub mod color;
pub mod names;
pub mod number;
pub mod size;
pub mod words;
