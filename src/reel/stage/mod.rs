//! Draws whatever a playhead points at.

mod cast;
mod frame;
mod mixer;
#[cfg(test)]
mod mixer_tests;
mod placement;
mod presence;
mod rehearsal;
mod running;
mod sheet;

pub use frame::Stage;
pub use mixer::Mixer;
pub use rehearsal::Rehearsal;
pub use running::RunningLayer;
pub use sheet::Sheet;
