//! What a caller must be able to tell about an error.
//!
//! Each of these travels inside an `anyhow::Error`, and is found again by its type.

mod culprit;
mod mistake;
mod placed;

pub use culprit::{EffectName, OptionName, without_names};
pub use mistake::{UsageError, message_and_tip};
pub use placed::{Fault, Place};
