//! Finished frames out, and key events in.

mod canvas;
mod crt;
mod display;
mod indexed;
mod png;
mod scaler;
pub mod stderr;
mod whole_file;
mod window;

use anyhow::Result;
pub use canvas::{Canvas, Sizing};
pub use display::{Display, Event, Press};
pub use png::{PngSequence, save_png, save_screenshot};
pub use window::Window;

use crate::vga::Screen;

/// Somewhere that an export's frames go.
pub trait Recorder {
    fn record(&mut self, screen: &Screen) -> Result<()>;

    /// Completes the output. Without this, dropping it leaves no half-written file.
    fn finish(self: Box<Self>) -> Result<()>;
}
