//! Finished frames and sound out, and key events in.

mod canvas;
pub mod cleanup;
mod crt;
mod display;
mod gif;
mod indexed;
mod png;
pub mod program;
mod progress;
mod scaler;
mod speaker;
pub mod stderr;
mod surround;
mod terminal;
mod true_color;
mod video;
mod wav;
mod whole_file;
mod window;

use anyhow::Result;
pub use canvas::{Canvas, Sizing};
pub use display::Display;
pub use gif::Gif;
pub use png::{Numbering, Png, PngSequence, save_screenshot};
pub use progress::Progress;
pub use speaker::Speaker;
pub use surround::Surround;
pub use terminal::Terminal;
pub use video::{Container, Quality, Video};
pub use wav::Wav;
pub use window::Window;

use crate::vga::Screen;

/// Somewhere that an export's frames go.
pub trait Recorder {
    fn record(&mut self, screen: &Screen) -> Result<()>;

    /// Completes the output, and gives its size in bytes. Dropping it instead leaves no trace.
    fn finish(self: Box<Self>) -> Result<u64>;
}
