//! Draws whatever a playhead points at.

mod compositor;
#[cfg(test)]
mod compositor_tests;
mod frame;
mod lifespan;
mod placement;
mod pool;
mod precalc;
mod running;
mod sheet;

pub use compositor::Compositor;
pub use frame::Stage;
pub use precalc::Precalc;
pub use running::RunningLayer;
pub use sheet::LayerBuffer;
