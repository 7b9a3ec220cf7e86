//! A show that is playing. It has no clock, thread, disk, stderr or device: whoever drives it says
//! how much time has passed and which keys were pressed, and takes its frames and its warnings.

mod controls;
mod keys;
mod knob;
#[cfg(test)]
mod lesson_tests;
mod overlay;
mod panels;
mod plan;
mod recipe;
mod state;
mod suspended;
#[cfg(test)]
mod tests;
mod tinkering;
mod xray;

pub use keys::Request;
pub use plan::Plan;
pub use recipe::{LATEST_START, Recipe, RecipeBasis};
pub use state::{Preferences, SessionCore};
