//! The two kinds of error that a caller must tell from the rest.
//!
//! Both travel inside an `anyhow::Error`, and are found again by their type.

mod mistake;
mod placed;

pub use mistake::Mistake;
pub use placed::{Fault, Place};
