//! A show on the desktop: the loop, its pacing, and the watch on its files.

pub mod export;
mod live;
mod pacer;
mod watch;

pub use live::Live;
pub use watch::Watch;
