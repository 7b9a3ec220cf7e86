//! What an export needs of a file format.

use anyhow::Result;
use mode13h_core::vga::Screen;

/// Somewhere that an export's frames go.
pub trait Recorder {
    fn record(&mut self, screen: &Screen) -> Result<()>;

    /// Completes the output, and gives its size in bytes. Dropping it instead leaves no trace.
    fn finish(self: Box<Self>) -> Result<u64>;
}
