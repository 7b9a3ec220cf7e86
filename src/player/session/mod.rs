//! A show that is playing. It has no clock, thread, disk, stderr or device: whoever drives it says
//! how much time has passed and which keys were pressed, and takes its frames and its warnings.

mod controls;
mod keys;
mod overlay;
mod panels;
mod plan;
mod state;
#[cfg(test)]
mod tests;
mod xray;

pub use keys::Request;
pub use plan::Plan;
pub use state::{Preferences, Session};
