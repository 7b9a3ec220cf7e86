//! Names, numbers and sizes, as people type them.

pub mod names;
