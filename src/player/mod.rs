//! The two loops that run a show: live, and into files.

mod controls;
mod export;
mod live;
mod overlay;
mod pacer;
mod watch;
mod xray;

pub use export::Export;
pub use live::Live;
pub use watch::Watch;

use crate::reel::{Playhead, Stage};

/// A reel, where it has got to, and its running effects.
pub struct Show {
    pub playhead: Playhead,
    pub stage: Stage,
}
